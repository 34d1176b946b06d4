package plan

import (
	"errors"
	"sync/atomic"
)

// Replaying is true while a task of a cluster passes through main on the way to its own job.
var Replaying atomic.Bool

// RefuseReplay is for an output that lasts to call before it begins, as the first process has written it already.
func RefuseReplay() error {
	if !Replaying.Load() {
		return nil
	}
	return errors.New("every Spark task would write this again on its way through main; run this job on Spark too, or leave it out if spark.InTask()")
}
