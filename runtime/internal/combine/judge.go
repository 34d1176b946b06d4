package combine

const (
	// Combining is judged a window at a time, once the table has had a fair
	// trial. After failing it rests, and then gets a longer trial.
	window     = 8 << 10
	firstTrial = 16 << 10
	restFactor = 32

	// A table that is still filling up is worth it for this many records a group.
	worthwhileGroup = 4
)

// A judge decides whether combining is cheaper than sorting.
type judge struct {
	resting, trial, tried int
	seen, missed          int
}

// An outlook is how many groups the table has, how many it has room for, and how many records are to come.
type outlook struct{ groups, room, records float64 }

// pays takes the outcome of a batch, and returns whether to go on combining: if
// that absorbs half of the records, or soon will.
func (j *judge) pays(records, missed int, o outlook) bool {
	j.seen, j.missed, j.tried = j.seen+records, j.missed+missed, j.tried+missed
	if j.seen < window {
		return true
	}
	hitRate := 1 - float64(j.missed)/float64(j.seen)
	allGroups := o.groups / hitRate // if each is as likely as the next
	pays := j.tried < j.trial || hitRate > 0.5 || allGroups < min(o.room, o.records/worthwhileGroup)
	if j.seen, j.missed = 0, 0; !pays {
		j.resting, j.trial, j.tried = restFactor*j.trial, min(4*j.trial, 1<<22), 0
	}
	return pays
}
