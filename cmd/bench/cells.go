package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const none = "–"

// header starts a table whose first column is a name and whose others are figures.
func (b *bench) header(titles ...string) {
	b.row(titles...)
	fmt.Fprintf(b.out, "|---|%s\n", strings.Repeat("--:|", len(titles)-1))
}

func (b *bench) row(cells ...string) {
	fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | "))
}

// figure keeps three significant digits, and all those before the point.
func figure(x float64) string {
	switch {
	case x >= 99.95:
		return humanize.Comma(int64(math.Round(x)))
	case x >= 9.995:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func duration(d time.Duration) string {
	if d < time.Second {
		return figure(d.Seconds()*1000) + " ms"
	}
	return figure(d.Seconds()) + " s"
}

func share(part, whole int) string { return fmt.Sprintf("%d / %d", part, whole) }

// clock picks one of the times of a run.
type clock func(*usage) time.Duration

func cpu(u *usage) time.Duration  { return u.cpu }
func wall(u *usage) time.Duration { return u.wall }

// time never shows the time of a run that did not succeed as if it had.
func (u *usage) time(of clock) string {
	switch {
	case u == nil:
		return none
	case u.timedOut:
		return "over " + duration(of(u))
	case u.exit != exitYes:
		return "failed in " + duration(of(u))
	}
	return duration(of(u))
}

func (u *usage) memory() string {
	if u == nil {
		return none
	}
	size := figure(float64(u.peak.bytes)/1e6) + " MB"
	if u.peak.atMost {
		return "≤ " + size
	}
	return size
}

// speedup is one time divided by another. The zero value is an unknown one.
type speedup struct {
	factor  float64
	atLeast bool // the slower run was cut short
}

func compare(slow, fast *usage, of clock) speedup {
	if slow == nil || fast.exit != exitYes || (slow.exit != exitYes && !slow.timedOut) {
		return speedup{}
	}
	return speedup{factor: float64(of(slow)) / float64(of(fast)), atLeast: slow.timedOut}
}

func (s speedup) String() string {
	switch {
	case s.factor == 0:
		return none
	case s.atLeast:
		return "over " + figure(s.factor) + "×"
	}
	return figure(s.factor) + "×"
}

// geometricMean is unknown if any of its terms is: leaving one out would flatter.
func geometricMean(terms []speedup) speedup {
	mean := speedup{factor: 1}
	for _, s := range terms {
		mean.factor *= math.Pow(s.factor, 1/float64(len(terms)))
		mean.atLeast = mean.atLeast || s.atLeast
	}
	return mean
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
