"""The plain values that every part of stageb shares. Nothing here reads or writes."""
