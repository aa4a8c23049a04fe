"""The Critique tool."""
