package main

import (
	"bytes"
	"fmt"
	"io"
	"time"
)

const progressInterval = 5 * time.Second

// compileProgress turns the compiler's line for each package into an occasional count.
type compileProgress struct {
	out      io.Writer
	packages int
	shownAt  time.Time
}

func newCompileProgress(out io.Writer) *compileProgress {
	return &compileProgress{out: out, shownAt: time.Now()}
}

func (p *compileProgress) Write(lines []byte) (n int, err error) {
	p.packages += bytes.Count(lines, []byte("\n"))
	if time.Since(p.shownAt) >= progressInterval {
		p.shownAt = time.Now()
		_, err = fmt.Fprintf(p.out, "  %d packages so far\n", p.packages)
	}
	return len(lines), err
}
