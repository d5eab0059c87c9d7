// The filter of system calls in a container. The engines' own filters forbid turning off address
// randomisation. With random addresses, a stray read gives a different result in each run, and older
// sanitizers sometimes crash.

/**
 * Most dangerous calls fail anyway without capabilities. These are refused because they reach large
 * parts of the kernel without any.
 */
const refused =
  `add_key keyctl request_key bpf perf_event_open userfaultfd unshare setns mount umount2 pivot_root
  fsopen fsmount fspick fsconfig move_mount open_tree open_by_handle_at kexec_load kexec_file_load init_module
  finit_module delete_module quotactl acct swapon swapoff syslog vmsplice move_pages migrate_pages nfsservctl uselib
  vm86 vm86old`.split(/\s+/);

/**
 * These calls are reported as missing from the kernel, so programs fall back on older ones. A filter
 * cannot read clone3's flags.
 */
const hidden = ["clone3", "io_uring_setup", "io_uring_enter", "io_uring_register"];

const [EPERM, ENOSYS] = [1, 38];
const CLONE_NEWUSER = 0x1000_0000;
const AF_VSOCK = 40;

const refuse = (names: string[], errnoRet: number, args?: object[]) => ({
  names,
  action: "SCMP_ACT_ERRNO",
  errnoRet,
  args,
});

export const systemCallFilter = JSON.stringify({
  defaultAction: "SCMP_ACT_ALLOW",
  // A program that is built for the machine's 32-bit mode gets the same filter.
  archMap: [
    { architecture: "SCMP_ARCH_X86_64", subArchitectures: ["SCMP_ARCH_X86", "SCMP_ARCH_X32"] },
    { architecture: "SCMP_ARCH_AARCH64", subArchitectures: ["SCMP_ARCH_ARM"] },
  ],
  syscalls: [
    refuse(refused, EPERM),
    refuse(hidden, ENOSYS),
    refuse(["clone"], EPERM, [
      { index: 0, value: CLONE_NEWUSER, valueTwo: CLONE_NEWUSER, op: "SCMP_CMP_MASKED_EQ" },
    ]),
    // This kind of socket leads from an engine's virtual machine to its host, even with no network.
    refuse(["socket"], EPERM, [{ index: 0, value: AF_VSOCK, op: "SCMP_CMP_EQ" }]),
  ],
});
