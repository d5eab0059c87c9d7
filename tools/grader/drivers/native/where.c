// Linked into the tests of C, C++ and Rust. With GOLDLEAF_WHERE set, it prints the stack of a crash, an
// exit or a hang, as addresses for addr2line.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int __cxa_atexit(void (*)(), void *, void *);

enum { depth = 64 };

// A copy of stderr, which a test may redirect.
static int out = -1;
static pid_t first_process;
static void *frames[depth], *thrown[depth];
static int thrown_count;

static void say(const char *text) {
  if (write(out, text, strlen(text)) < 0) return;
}

static void print_stack(const char *title, void **stack, int count) {
  // A death test forks, and its child is meant to end badly.
  if (getpid() != first_process) return;
  say("\ngoldleaf-");
  say(title);
  say("\n");
  backtrace_symbols_fd(stack, count, out);
  say("goldleaf-end\n");
}

static void on_signal(int number) {
  int count = backtrace(frames, depth);
  // The reader takes 1 from each address to find the call. The interrupted one is exact already.
  if (count > 2) frames[2] = (char *)frames[2] + 1;
  print_stack("stopped", frames, count);
  signal(number, SIG_DFL);
  raise(number);
}

static void on_exit_call(void) {
  if (thrown_count > 0) print_stack("thrown", thrown, thrown_count);
  print_stack("stopped", frames, backtrace(frames, depth));
}

// Stands in for a function that the student has declared and not written.
void goldleaf_missing(const char *name) {
  say("\ngoldleaf-missing ");
  say(name);
  say("\n");
  abort();
}

#ifndef GOLDLEAF_RUST
// The frameworks catch an exception and say nothing of where it came from, so each throw is noted.
void __cxa_throw(void *exception, void *type, void (*destroy)(void *)) {
  void (*real)(void *, void *, void (*)(void *)) = dlsym(RTLD_NEXT, "__cxa_throw");
  static int throws;
  // Noting a throw doubles its cost, which must not slow code that throws a lot.
  // Catch2 ends a failed test with a throw of its own. The second word of a type_info is its name.
  if (out >= 0 && !strstr(((char **)type)[1], "5Catch")) thrown_count = ++throws > 1000 ? 0 : backtrace(thrown, depth);
  real(exception, type, destroy);
  abort();
}
#else
// Rust runs a test in a new thread, which calls this as it starts. The stack that it offers is too small
// for on_signal. That thread, and not the first one, is also where a hang must be looked for.
int sigaltstack(const stack_t *offered, stack_t *old) {
  static __thread char spare[1 << 16];
  stack_t larger = {.ss_sp = spare, .ss_size = sizeof spare};
  if (out >= 0 && offered && !(offered->ss_flags & SS_DISABLE)) {
    offered = &larger;
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigprocmask(syscall(SYS_gettid) == getpid() ? SIG_BLOCK : SIG_UNBLOCK, &stop, NULL);
  }
  return syscall(SYS_sigaltstack, offered, old);
}
#endif

__attribute__((constructor(101))) static void watch(void) {
  if (!getenv("GOLDLEAF_WHERE")) return;
  unsetenv("GOLDLEAF_WHERE");
  out = fcntl(2, F_DUPFD_CLOEXEC, 100);
  first_process = getpid();
  // The first call loads a library, which is not safe within a signal handler.
  backtrace(frames, 1);
  // An older Rust links this file after the part of the C library that has atexit.
  __cxa_atexit(on_exit_call, NULL, NULL);

  // A handler needs a stack of its own, since the fault may be that the usual one is full.
  static char spare[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
  int signals[] = {SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGTERM,
#ifndef GOLDLEAF_RUST
    // Rust gives its threads such stacks only if these two are left to it. It then aborts.
    SIGSEGV, SIGBUS
#endif
  };
  for (size_t at = 0; at < sizeof signals / sizeof *signals; at++) sigaction(signals[at], &action, NULL);
}
