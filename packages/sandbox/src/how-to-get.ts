// What to tell someone whose machine has no sandbox. docs/reference/sandbox.md says the same at length.

const onLinux = `On Debian or Ubuntu:
  sudo apt-get install bubblewrap
Ubuntu 24.04 must also allow it, as later releases do already (we have not tried this):
  sudo apt-get install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
On a machine that you can throw away, such as a container, --no-sandbox does without.`;

const onMac = `That needs Linux, which a Mac can run in a virtual machine (we have not tried this):
  brew install lima
  limactl start --mount-writable
  lima
In it, install Node, Goldleaf and bubblewrap, and run this command again.`;

export const howToGetSandbox = (problem: string, platform: string): string =>
  `${problem}.\nA class is strangers' code, so it runs in a sandbox. ${platform === "darwin" ? onMac : onLinux}`;
