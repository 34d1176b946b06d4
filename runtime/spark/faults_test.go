//go:build unix

package spark_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	. "github.com/reducegen/reducegen/runtime/spark/internal/fixture" //nolint:revive,staticcheck // as if generated here
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// faults are what -fault asks of the tasks, each as PLACE-WHAT.
var faults []string

// due reports whether a fault is asked for and no task has suffered it yet. It leaves a file as proof.
func due(fault string) bool {
	if !spark.InTask() || !slices.Contains(faults, fault) {
		return false
	}
	proof, err := os.OpenFile(fault, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	return err == nil && proof.Close() == nil
}

func strike(place string) {
	switch {
	case due(place + "-crash"):
		os.Exit(3)
	case due(place + "-executor"):
		killExecutor()
		time.Sleep(time.Hour) // it is for the task to notice
	case due(place + "-wait"):
		for _, err := os.Stat("go-on"); err != nil; _, err = os.Stat("go-on") {
			time.Sleep(20 * time.Millisecond)
		}
	case spark.InTask() && slices.Contains(faults, place+"-fatal"):
		log.Fatal("no settings on this node")
	case spark.InTask() && slices.Contains(faults, place+"-blind"):
		_ = os.Chdir("/") // so that the relative path of the input leads nowhere
	}
}

// killExecutor kills the executor that this task descends from, and that the test started.
func killExecutor() {
	for pid := os.Getppid(); pid > 1; {
		line, err := exec.Command("ps", "-ww", "-o", "ppid=,args=", "-p", strconv.Itoa(pid)).Output()
		if err != nil {
			log.Fatal(err)
		}
		if strings.Contains(string(line), "org.apache.spark.executor.CoarseGrainedExecutorBackend") {
			if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
				log.Fatal(err)
			}
			return
		}
		if _, err := fmt.Sscan(string(line), &pid); err != nil {
			log.Fatal(err)
		}
	}
	log.Fatal("this task has no executor")
}

// faulty can fail an attempt once all its rows are stored.
type faulty struct{ reduce.Output[Row] }

func (f faulty) Open(ctx context.Context, token []byte, part, attempt int) (reduce.Writer[Row], error) {
	w, err := f.Output.Open(ctx, token, part, attempt)
	return faultyWriter{w}, err
}

type insert = func(*codec.Table[Row], string, ...sqldb.Option) reduce.Output[Row]

func faultyTable(sound insert) insert {
	return func(table *codec.Table[Row], url string, opts ...sqldb.Option) reduce.Output[Row] {
		return faulty{sound(table, url, opts...)}
	}
}

type faultyWriter struct{ reduce.Writer[Row] }

func (w faultyWriter) Close() ([]byte, error) {
	receipt, err := w.Writer.Close()
	strike("close")
	if err == nil && due("close-fail") {
		return nil, errors.New("failed after writing")
	}
	return receipt, err
}
