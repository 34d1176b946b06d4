// Package spark runs a job on Apache Spark, with the result it has on one machine.
//
//	counters, err := reduce.Run(ctx, visitors, out, spark.Master("spark://host:7077"))
//
// Spark schedules, shuffles and retries. Each of its tasks runs a copy of this
// program, with the same arguments and working directory, from the start of main
// up to that call. There the task does its share and exits. So main must build
// the same plan every time, and ask [InTask] before what may be done only once.
// Inputs and outputs must be where every node can reach them.
//
// reduce.Memory, reduce.Workers and reduce.TempDir apply to each task. The
// defaults are 256 MiB, and as many workers as Spark gives the task cores.
//
// The package knows no record type and no format.
package spark

import (
	"errors"
	"flag"
	"strconv"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Tasks share a node, and their memory is outside what Spark manages.
const taskMemory = 256 << 20

// Master runs the job on Spark, through spark-submit with that --master.
func Master(master string, opts ...Option) reduce.Option {
	return func(s *plan.Settings) {
		e := &executor{master: master}
		for _, opt := range opts {
			opt(e)
		}
		if s.Executor = e; self != nil && s.Memory <= 0 {
			s.Memory = taskMemory
		}
	}
}

// InTask reports whether this process is one of Spark's tasks, so that main can leave out what must be done only once.
func InTask() bool { return self != nil }

// An Option changes how a job runs on Spark, and never its records or their order.
type Option func(*executor)

// Partitions sets about how many tasks read each input of a stage. The default,
// or 0, is one for every 64 MiB, and at most 10,000.
func Partitions(n int) Option { return func(e *executor) { e.partitions = n } }

// Args adds arguments for spark-submit, such as "--executor-memory", "4g".
func Args(args ...string) Option { return func(e *executor) { e.args = append(e.args, args...) } }

// Env gives tasks the values that these environment variables have here, unseen by
// Spark's logs and UI. TZ, MYSQL_PWD and PostgreSQL's PG variables are always passed, and no others.
func Env(names ...string) Option { return func(e *executor) { e.env = append(e.env, names...) } }

// Flags gives a command the flag -spark, and declares -spark-partitions, -spark-arg and -spark-env with package flag:
//
//	cmd.Executor(spark.Flags())
func Flags() (name, usage string, option func(master string) reduce.Option) {
	var opts []Option
	flag.Func("spark-partitions", "how `many` Spark tasks read each input (default: one for every 64 MiB)", func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 {
			return errors.New("use a whole number from 1")
		}
		opts = append(opts, Partitions(n))
		return nil
	})
	flag.Func("spark-arg", "an `argument` for spark-submit, such as --executor-memory=4g; repeatable", func(arg string) error {
		opts = append(opts, Args(arg))
		return nil
	})
	flag.Func("spark-env", "the `name` of an environment variable that Spark's tasks need; repeatable", func(name string) error {
		opts = append(opts, Env(name))
		return nil
	})
	return "spark", "run on this Spark `master`, such as spark://host:7077 or local-cluster[2,1,1024]", func(master string) reduce.Option {
		return func(s *plan.Settings) { Master(master, opts...)(s) } // by now the later flags are parsed too
	}
}
