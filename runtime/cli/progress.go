package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/reducegen/reducegen/runtime/reduce"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A progressBar shows the current stage on one line of a terminal.
type progressBar struct {
	out        io.Writer
	hideOutput bool // the result goes to the same terminal

	stage int
	bar   *progressbar.ProgressBar
}

// Errors in drawing are dropped: the job matters more than its picture.
func (p *progressBar) show(now reduce.Progress) {
	if now.Stage != p.stage {
		p.clear()
		if p.stage = now.Stage; p.hideOutput && now.Stage == now.Stages {
			return
		}
		p.bar = progressbar.NewOptions64(cmp.Or(now.Total, -1),
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(fmt.Sprintf("%d/%d %s", now.Stage, now.Stages, now.Name)),
			progressbar.OptionSetWidth(20),
			progressbar.OptionSetRenderBlankState(true), // on a cluster, the first news takes seconds
			progressbar.OptionShowBytes(true),
			progressbar.OptionUseIECUnits(true),
			progressbar.OptionSetSpinnerChangeInterval(0),
		)
	}
	if p.bar != nil {
		_ = p.bar.Set64(now.Done)
	}
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
