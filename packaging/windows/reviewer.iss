; NOT YET RUN: nobody has built or installed this on Windows.
; The Inno Setup 6.3 recipe for a per-user installer. build.py defines Version and Work.

[Setup]
AppId={{6B1F0C52-8E47-4D3A-9A65-2C7D41E9B0F3}
AppName=Reviewer
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\Reviewer
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SetupIconFile={#Work}\reviewer.ico
UninstallDisplayIcon={app}\reviewer-window.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older release's libraries must not mix with these. Workspaces and settings are elsewhere.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Work}\dist\reviewer\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[Icons]
Name: "{autoprograms}\Reviewer"; Filename: "{app}\reviewer-window.exe"
Name: "{autodesktop}\Reviewer"; Filename: "{app}\reviewer-window.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\reviewer-window.exe"; Description: "{cm:LaunchProgram,Reviewer}"; Flags: nowait postinstall skipifsilent
