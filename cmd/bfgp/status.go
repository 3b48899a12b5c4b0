package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// statusLine is one line of progress that redraws itself on stderr. It shows
// nothing unless stderr is a terminal. Goroutines may share it.
type statusLine struct {
	mu    sync.Mutex
	width int // 0 when there is no terminal
	drawn int // columns in use
	next  time.Time
}

// redrawEvery also delays the first drawing, so that quick commands do not flicker.
const redrawEvery = 100 * time.Millisecond

func newStatusLine() *statusLine {
	s := &statusLine{next: time.Now().Add(redrawEvery)}
	if fd := int(os.Stderr.Fd()); term.IsTerminal(fd) {
		s.width = 80
		if width, _, err := term.GetSize(fd); err == nil && width > 0 {
			s.width = width
		}
	}
	return s
}

func (s *statusLine) visible() bool { return s.width > 0 }

// show replaces the line, unless it was drawn a moment ago.
func (s *statusLine) show(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.width == 0 || time.Now().Before(s.next) {
		return
	}
	text := []rune(fmt.Sprintf(format, args...))
	text = text[:min(len(text), s.width-1)] // a line that wraps cannot be redrawn
	fmt.Fprintf(os.Stderr, "\r%-*s", s.drawn, string(text))
	s.drawn, s.next = len(text), time.Now().Add(redrawEvery)
}

// clear erases the line. Call it before any other output.
func (s *statusLine) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", s.drawn, "")
		s.drawn = 0
	}
}

// progressBar draws done of total.
func progressBar(done, total int) string {
	const cells = 30
	full := cells * done / max(total, 1)
	return fmt.Sprintf("[%-*s] %d/%d", cells, strings.Repeat("=", full), done, total)
}
