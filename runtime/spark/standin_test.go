//go:build unix

package spark_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/reducegen/reducegen/runtime/spark/internal/driver"
	"github.com/reducegen/reducegen/runtime/spark/internal/task"
)

// A standIn plays spark-submit and driver.py, in milliseconds, and takes every liberty
// that Spark may: parcels come in any order, tasks have no environment and
// another directory, and each part is written by a losing attempt as well.
type standIn struct {
	dir      string
	attempts int
	random   *rand.Rand
	kept     map[int][][]frame
}

type frame struct {
	label int
	body  []byte
}

func standInMain(args []string) error {
	if err := os.WriteFile("submitted", fmt.Appendln(nil, args), 0o644); err != nil {
		return err
	}
	s := &standIn{dir: args[len(args)-1], random: rand.New(rand.NewPCG(1, 2)), kept: map[int][][]frame{}}
	conn, err := net.Dial("unix", filepath.Join(s.dir, driver.SocketName))
	if err != nil {
		return err
	}
	for requests, replies := json.NewDecoder(conn), json.NewEncoder(conn); requests.More(); {
		var stage driver.Stage
		if err := requests.Decode(&stage); err != nil {
			return err
		}
		var reply driver.Reply
		if reply.Reports, err = s.runStage(stage, replies); err != nil {
			reply = driver.Reply{Failure: err.Error(), Own: true}
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
	return nil
}

func (s *standIn) runStage(stage driver.Stage, replies *json.Encoder) (reports [][]byte, err error) {
	inboxes, err := s.deal(stage)
	if err != nil {
		return nil, err
	}
	var done int64
	for i, order := range stage.Orders {
		frames, err := s.retry(stage.Briefing, order.Body, inboxes[i])
		if err != nil {
			return nil, err
		}
		if reports = append(reports, frames[0].body); stage.Keep {
			s.kept[stage.ID] = append(s.kept[stage.ID], frames[1:])
		} else if _, err := s.retry(stage.Briefing, order.Body, inboxes[i]); err != nil {
			return nil, err
		}
		done += order.Size
		if err := replies.Encode(driver.Reply{Done: done}); err != nil {
			return nil, err
		}
	}
	for _, id := range stage.Release {
		delete(s.kept, id)
	}
	return reports, nil
}

func (s *standIn) deal(stage driver.Stage) ([][]frame, error) {
	inboxes := make([][]frame, len(stage.Orders))
	for _, read := range stage.Reads {
		if s.kept[read.Stage] == nil {
			return nil, fmt.Errorf("stage %d was not kept", read.Stage)
		}
		for _, parcels := range s.kept[read.Stage] {
			dealt, err := s.retry(stage.Briefing, read.Deal, parcels)
			if err != nil {
				return nil, err
			}
			for _, f := range dealt {
				inboxes[f.label] = append(inboxes[f.label], f)
			}
		}
	}
	for _, inbox := range inboxes {
		s.random.Shuffle(len(inbox), func(i, j int) { inbox[i], inbox[j] = inbox[j], inbox[i] })
	}
	return inboxes, nil
}

func (s *standIn) retry(briefing, order []byte, parcels []frame) (frames []frame, err error) {
	input := append([]frame{{task.Control, briefing}, {task.Control, order}}, parcels...)
	for range 4 {
		if frames, err = s.attempt(append(input, frame{label: task.End})); err == nil {
			break
		}
	}
	return frames, err
}

func (s *standIn) attempt(input []frame) (output []frame, err error) {
	s.attempts++
	conn, child, err := startTask(filepath.Join(s.dir, driver.BinaryName), s.attempts)
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = conn.Close(), child.Wait() }()
	link := task.NewLink(conn)
	go func() {
		for _, f := range input {
			_ = link.Send(f.label, f.body) // a task that stops reading says why
		}
	}()
	for {
		switch label, body, err := link.Receive(); {
		case err != nil || label == task.End:
			return output, err
		case label == task.Failure:
			return nil, errors.New(string(body))
		default:
			output = append(output, frame{label, append([]byte(nil), body...)})
		}
	}
}

func startTask(binary string, attempt int) (*net.UnixConn, *exec.Cmd, error) {
	syscall.ForkLock.Lock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(ends[0])
		syscall.CloseOnExec(ends[1])
	}
	syscall.ForkLock.Unlock()
	if err != nil {
		return nil, nil, err
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "ours"), os.NewFile(uintptr(ends[1]), "theirs")
	defer ours.Close()
	defer theirs.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, nil, err
	}
	child := exec.Command(binary)
	child.Dir, child.Stdin, child.Stderr = "/", theirs, os.Stderr
	child.Env = []string{task.Variable + "=" + strconv.Itoa(attempt), quickExit}
	return conn.(*net.UnixConn), child, child.Start()
}
