package task

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Variable is set, to the number of the attempt, in a process that is to be a task.
// Its standard input is then a socket, which carries frames both ways:
//
//	to the task:    Control (the briefing), Control (the order), parcels, End
//	from the task:  Control (the report, unless it deals), parcels, End or Failure
//
// driver.py is the other end.
const Variable = "REDUCEGEN_SPARK_ATTEMPT"

// A frame is a label and a size, each a big-endian int32, and a body. A parcel's
// label is the number of the order that it is for. The others are negative.
const (
	Control = -1 - iota
	Failure
	End // as a stream can also stop because Spark lost the rest
)

// A Link reads and writes frames.
type Link struct {
	in       *bufio.Reader
	out      io.Writer
	received []byte
	sent     []byte
}

// NewLink returns a link on which one goroutine may send while another receives.
func NewLink(conn io.ReadWriter) *Link { return &Link{in: bufio.NewReader(conn), out: conn} }

// Send writes a frame.
func (l *Link) Send(label int, body []byte) error { return l.send(label, append(l.start(), body...)) }

// Receive reads a frame, whose body is valid until the next call.
func (l *Link) Receive() (label int, body []byte, err error) {
	var header struct{ Label, Size int32 }
	if err = binary.Read(l.in, binary.BigEndian, &header); err == nil {
		l.received = slices.Grow(l.received[:0], int(header.Size))[:header.Size]
		_, err = io.ReadFull(l.in, l.received)
	}
	if err != nil {
		return 0, nil, fmt.Errorf("a task's stream was cut short: %w", err)
	}
	return int(header.Label), l.received, nil
}

func (l *Link) start() []byte { return append(l.sent[:0], make([]byte, 8)...) }

func (l *Link) send(label int, frame []byte) error {
	binary.BigEndian.PutUint32(frame, uint32(label))
	binary.BigEndian.PutUint32(frame[4:], uint32(len(frame)-8))
	l.sent = frame
	_, err := l.out.Write(frame)
	return err
}

func (l *Link) sendParcel(to int, p shuffle.Parcel) error { return l.send(to, p.Append(l.start())) }

// receiveParcels passes each to use, which must not keep it, up to the End.
func (l *Link) receiveParcels(use func(shuffle.Parcel) error) error {
	for {
		label, body, err := l.Receive()
		if err != nil || label == End {
			return err
		}
		p, err := shuffle.ParseParcel(body)
		if err != nil {
			return err
		}
		if err := use(p); err != nil {
			return err
		}
	}
}

func receive[M Message](l *Link) (message M, err error) {
	_, body, err := l.Receive()
	if err != nil {
		return message, err
	}
	return Decode[M](body)
}
