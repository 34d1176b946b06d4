// Package disk is the runtime's only way to the file system, so that a test can
// make any one operation of a job fail.
package disk

import (
	"context"
	"io/fs"
)

// A Fault is asked before each operation, from any goroutine, and fails it by returning an error.
type Fault func(op, path string) error

type faultKey struct{}

// WithFault returns a context whose jobs consult fault.
func WithFault(ctx context.Context, fault Fault) context.Context {
	return context.WithValue(ctx, faultKey{}, fault)
}

// A Disk does the file operations of one job.
type Disk struct{ fault Fault }

// For returns the disk of the job that ctx belongs to.
func For(ctx context.Context) Disk {
	fault, _ := ctx.Value(faultKey{}).(Fault)
	return Disk{fault}
}

// Do runs an operation that opens no file, such as a rename.
func (d Disk) Do(op, path string, do func() error) error {
	if err := d.check(op, path); err != nil {
		return err
	}
	return do()
}

func (d Disk) check(op, path string) error {
	if d.fault == nil {
		return nil
	}
	if err := d.fault(op, path); err != nil {
		return &fs.PathError{Op: op, Path: path, Err: err}
	}
	return nil
}
