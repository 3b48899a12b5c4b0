package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// statusLine is one line of progress, with the time so far, that redraws itself
// on stderr. It shows nothing unless stderr is a terminal. Goroutines may share it.
type statusLine struct {
	mu    sync.Mutex
	start time.Time
	width int // 0 when there is no terminal
	drawn int // columns in use
	text  string
	timer *time.Timer // of the next drawing, if one is due
}

// redrawEvery also delays the first drawing, so that quick commands do not flicker.
const redrawEvery = 100 * time.Millisecond

func newStatusLine() *statusLine {
	s := &statusLine{start: time.Now()}
	if fd := int(os.Stderr.Fd()); term.IsTerminal(fd) {
		s.width = 80
		if width, _, err := term.GetSize(fd); err == nil && width > 0 {
			s.width = width
		}
	}
	return s
}

func (s *statusLine) visible() bool { return s.width > 0 }

// show keeps a text on the line until the next show or clear.
func (s *statusLine) show(format string, args ...any) {
	if !s.visible() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = fmt.Sprintf(format, args...)
	if s.timer == nil {
		s.timer = time.AfterFunc(redrawEvery, s.draw)
	}
}

func (s *statusLine) draw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text == "" {
		s.timer = nil
		return
	}
	text := []rune(fmt.Sprintf("%.1f s  %s", time.Since(s.start).Seconds(), s.text))
	text = text[:min(len(text), s.width-1)] // a line that wraps cannot be redrawn
	fmt.Fprintf(os.Stderr, "\r%-*s", s.drawn, string(text))
	s.drawn = max(s.drawn, len(text))
	s.timer.Reset(redrawEvery)
	lastDrawn.Store(s)
}

var lastDrawn atomic.Pointer[statusLine]

// clearStatusLine erases the line of a command that will not do so itself.
func clearStatusLine() {
	if s := lastDrawn.Load(); s != nil {
		s.clear()
	}
}

// clear erases the line, and a ^C after it. Call it before any other output.
func (s *statusLine) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", min(s.drawn+len("^C"), s.width-1), "")
	}
	s.drawn, s.text = 0, ""
}

// busy shows what is being done until the result is called.
func busy(doing string) (done func()) {
	s := newStatusLine()
	s.show("%s", doing)
	return s.clear
}

// progressBar draws done of total.
func progressBar(done, total int) string {
	const cells = 30
	full := cells * done / max(total, 1)
	return fmt.Sprintf("[%-*s] %d/%d", cells, strings.Repeat("=", full), done, total)
}
