"""Lets one start of Python and its framework serve several runs. Each run is a child of this process."""
import gc
import os
import signal


def serve():
    """Returns in each child. Call it before anything is read that may differ from run to run."""
    channel = int(os.environ.pop("GOLDLEAF_FORKS", 0))
    if not channel:
        return
    work = os.getcwd()
    # A child then copies less of this process's memory.
    gc.freeze()
    # The signal that asks a run where it is goes to the whole group.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while True:
        child = os.fork()
        if child == 0:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.close(channel)
            # The folder may have been made anew since the last run.
            return os.chdir(work)
        os.write(channel, b"%d\n" % os.waitpid(child, 0)[1])
        if not os.read(channel, 1):
            os._exit(0)
