package refine

import (
	"fmt"
	"strings"
)

// MaxBrevity is the most that a prompt is shortened before the loop gives up.
const MaxBrevity = 3

// The bytes that each part of an attempt may take. Brevity halves all but the code.
const (
	maxCode    = 32 << 10
	maxDetail  = 24 << 10
	maxWords   = 3 << 10
	maxSummary = 2 << 10
)

func (l *loop[C]) prompt() string {
	sections := []string{l.job.Brief(l.brevity)}
	if len(l.Attempts) > 0 && !l.sampling() {
		sections = append(sections, "## Earlier attempts\n\nNone of these is good enough. Find the cause of the last failure "+
			"and mend every case of its kind, or change the strategy. Do not repeat an attempt.")
		focus := l.focus()
		for i := range l.Attempts {
			sections = append(sections, l.recount(&l.Attempts[i], i+1 == focus)...)
		}
	}
	sections = append(sections, "## Your reply", l.job.Request)
	for i := range sections {
		sections[i] = strings.TrimSpace(sections[i])
	}
	return strings.Join(sections, "\n\n") + "\n"
}

// focus is the round whose counterexample is shown: the best of the samples
// just drawn, or else the latest that had code.
func (l *loop[C]) focus() int {
	if l.Best != nil && len(l.Attempts) == l.options.Samples {
		return l.Best.Round
	}
	round := len(l.Attempts)
	for round > 1 && l.Attempts[round-1].Code == "" {
		round--
	}
	return round
}

func (l *loop[C]) recount(a *Attempt[C], focus bool) []string {
	best := l.Best != nil && l.Best.Round == a.Round
	sections := []string{fmt.Sprint("### Attempt ", a.Round)}
	if best && len(l.Attempts) > 1 {
		sections[0] += " (the best so far)"
	}
	if focus && a.Words != "" {
		sections = append(sections, Fence("text", Clip(a.Words, maxWords>>l.brevity)))
	}
	if a.Code != "" && (focus || l.brevity == 0 || best && l.brevity == 1) {
		sections = append(sections, Fence(l.job.Language, Clip(a.Code, maxCode)))
	}
	sections = append(sections, "Outcome: "+Clip(a.Summary, maxSummary>>l.brevity))
	if focus && a.Detail != "" {
		sections = append(sections, Clip(a.Detail, maxDetail>>l.brevity))
	}
	return sections
}

// Fence quotes a text as a Markdown block that nothing in the text can close.
func Fence(language, text string) string {
	longest, run := 2, 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.Trim(text, "\r\n") + "\n" + fence
}

// Clip cuts a text to about limit bytes, between words if it can, and says how much is missing.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexAny(text[:limit], " \n"); space > limit/2 {
		limit = space
	}
	return fmt.Sprintf("%s\n[%d more bytes left out]", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
}
