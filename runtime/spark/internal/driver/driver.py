"""Runs the stages that a reducegen job asks for. It moves bytes and looks inside none.

driver.go describes the requests and the replies, and task/link.go the frames.
"""

import json
import os
import queue
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from base64 import b64decode, b64encode
from itertools import chain, islice

from pyspark import SparkConf, SparkContext, SparkFiles, StorageLevel, TaskContext

BINARY = "reducegen-job"
HEADER = ">ii"
CONTROL, FAILURE, END = -1, -2, -3
MARK = "the job's task failed: "


def failure(message):
    """Returns an exception whose message can be found again in what Spark makes of it."""
    return RuntimeError(MARK + json.dumps(message))


def feed(link, frames, errors):
    try:
        for label, body in frames:
            try:
                link.sendall(struct.pack(HEADER, label, len(body)) + body)
            except OSError:
                return  # the task has stopped, and says why itself
    except BaseException as error:
        errors.append(error)
        link.shutdown(socket.SHUT_WR)


def read_frames(link):
    with link.makefile("rb") as stream:
        try:
            while True:
                label, size = struct.unpack(HEADER, stream.read(struct.calcsize(HEADER)))
                body = stream.read(size)
                if len(body) < size:
                    return
                yield label, body
        except (struct.error, ConnectionError):
            return


def start(link, printed):
    context = TaskContext.get()
    env = dict(os.environ, REDUCEGEN_SPARK_ATTEMPT=str(context.taskAttemptId()), GOMAXPROCS=str(context.cpus()))
    try:
        return subprocess.Popen([SparkFiles.get(BINARY)], stdin=link, stdout=printed, stderr=printed, env=env)
    except OSError as error:
        raise failure(f"node {socket.gethostname()} cannot run the job's binary: {error}; "
                      "build it for the nodes' system, with CGO_ENABLED=0") from None


def early_end(status, printed):
    if status < 0:
        return failure(f"a task on node {socket.gethostname()} was killed by signal {-status}; "
                       "if that was for lack of memory, lower the job's budget or raise spark.executor.memoryOverhead")
    printed.seek(max(0, printed.seek(0, os.SEEK_END) - 2000))
    return failure(f"a task on node {socket.gethostname()} ended with status {status} before its work was done; "
                   f"main must reach Run in every process. It printed:\n{printed.read().decode(errors='replace')}")


def run(briefing, order, parcels):
    """Runs the job's binary on an order and its parcels, and yields its frames."""
    link, theirs = socket.socketpair()
    errors = []
    with link, tempfile.TemporaryFile() as printed:
        with theirs:
            child = start(theirs, printed)
        frames = chain([(CONTROL, briefing), (CONTROL, order)], parcels, [(END, b"")])
        feeder = threading.Thread(target=feed, args=(link, frames, errors), daemon=True)
        feeder.start()
        try:
            for label, body in read_frames(link):
                if label == END:
                    feeder.join()
                    child.wait()
                    return
                if label == FAILURE:
                    raise errors[0] if errors else failure(body.decode(errors="replace"))
                yield label, body
            raise early_end(child.wait(), printed)
        finally:
            child.kill()
            child.wait()
            printed.seek(0)
            sys.stderr.buffer.writelines(printed)
            sys.stderr.flush()


def parcels_of(sc, stage, kept):
    """Returns an RDD with a partition for each order of a stage, which holds that order's parcels."""
    count, briefing = len(stage["Orders"]), b64decode(stage["Briefing"])
    if not stage["Reads"]:
        return sc.parallelize([], count)
    sources = [kept[read["Stage"]] for read in stage["Reads"]]
    deals = []
    for read, source in zip(stage["Reads"], sources):
        deals += [b64decode(read["Deal"])] * source.getNumPartitions()
    dealt = sc.union(sources).mapPartitionsWithIndex(lambda i, frames: run(briefing, deals[i], islice(frames, 1, None)))
    return dealt.partitionBy(count, int)


def run_stage(sc, stage, kept, done):
    """Returns the report of each order. That is its first frame, and the rest are parcels."""
    briefing, orders = b64decode(stage["Briefing"]), stage["Orders"]

    def carry_out(i, parcels):
        yield from run(briefing, b64decode(orders[i]["Body"]), parcels)
        done.add(orders[i]["Size"])

    sc.setJobDescription(stage["Name"])
    frames = parcels_of(sc, stage, kept).mapPartitionsWithIndex(carry_out)
    if stage["Keep"]:
        kept[stage["ID"]] = frames.persist(StorageLevel.DISK_ONLY)
        frames = frames.mapPartitions(lambda frames: islice(frames, 1))
    reports = frames.values().collect()
    for finished in stage["Release"] or []:
        kept.pop(finished).unpersist()
    return [b64encode(report).decode() for report in reports]


def explain(error):
    own = re.search(re.escape(MARK) + r'(".*")', str(error))
    if own:
        return {"Failure": json.loads(own[1]), "Own": True}
    return {"Failure": str(getattr(error, "java_exception", error)).partition("\n")[0] or repr(error)}


def serve(sc, stages, reply):
    kept = {}
    while True:
        stage, done, ended = stages.get(), sc.accumulator(0), threading.Event()

        def watch():
            while not ended.wait(0.1):
                reply({"Done": done.value})

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            reports = run_stage(sc, stage, kept, done)
        finally:
            ended.set()
            watcher.join()
        reply({"Reports": reports})


def main(directory):
    link = socket.socket(socket.AF_UNIX)
    link.connect(os.path.join(directory, "socket"))
    stages, sc = queue.Queue(), None

    def listen():
        try:
            for line in link.makefile("rb"):
                stages.put(json.loads(line))
        finally:  # the job is over, or its first process is dead
            try:
                if sc:
                    sc.stop()
            finally:
                shutil.rmtree(directory, ignore_errors=True)
                os._exit(0)

    def reply(message):
        link.sendall(json.dumps(message).encode() + b"\n")

    threading.Thread(target=listen).start()
    try:
        sc = SparkContext(conf=SparkConf().setIfMissing("spark.rdd.compress", "false"))
        sc.addFile(os.path.join(directory, BINARY))
        serve(sc, stages, reply)
    except Exception as error:
        print(error, flush=True)
        reply(explain(error))


if __name__ == "__main__":
    main(sys.argv[1])
