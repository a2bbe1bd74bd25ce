import os
import subprocess
import sys

import psutil

from bot.workers import Worker


async def test_a_worker_that_dies_is_replaced():
    worker = Worker(niceness=0)
    first = await worker.run(os.getpid)
    psutil.Process(first).kill()
    assert await worker.run(os.getpid) not in (first, os.getpid())
    worker.close()


def test_a_worker_exits_with_a_parent_that_is_killed():
    program = (
        "import os; from bot.workers import spawn_pool; p = spawn_pool(1); print(p.submit(os.getpid).result()); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-uc", program], **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker shares the pipe, which therefore ends only when it has gone too.
        assert parent.communicate(timeout=60)[0] == b""
