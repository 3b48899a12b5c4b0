package study

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Generality is how a learned program did on generated problems.
type Generality string

// The outcomes on generated problems.
const (
	Passed     Generality = "passed"
	Partly     Generality = "partly tested" // it passed, but some kind of problem could not be made
	InDoubt    Generality = "in doubt"      // it fails some that have no known plan
	NotGeneral Generality = "not general"   // it fails one that has a plan
)

// synthAnswer is the part of synth's JSON that a study keeps.
type synthAnswer struct {
	Learning
	Unsolvable string `json:"unsolvable"`
	Cause      *struct {
		Kind    string `json:"kind"`
		Example string `json:"example"`
	} `json:"cause"`
	Generated *struct {
		Solved         int      `json:"solved"`
		Doubtful       int      `json:"doubtful"`
		NoLarger       bool     `json:"no_larger"`
		Unseen         []string `json:"unseen"`
		Counterexample *struct {
			File   string `json:"file"`
			Reason string `json:"reason"`
		} `json:"counterexample"`
	} `json:"generated"`
}

// learning names examples from the domain's folder, and counterexamples from the study's.
func (a synthAnswer) learning(domainDir, studyDir string) Learning {
	below := func(dir, path string) string {
		return filepath.ToSlash(strings.TrimPrefix(path, dir+string(filepath.Separator)))
	}
	l, g := a.Learning, a.Generated
	if l.Status != Solved {
		l = Learning{Status: l.Status} // the best partial program is no result
	}
	switch {
	case a.Unsolvable != "":
		l.Reason = below(domainDir, a.Unsolvable) + " has no plan"
	case a.Cause != nil:
		l.Reason = fmt.Sprintf("%s, in %s", a.Cause.Kind, below(domainDir, a.Cause.Example))
	case g == nil:
	case g.Counterexample != nil:
		l.Generality = NotGeneral
		l.Reason = fmt.Sprintf("it fails %s: %s", below(studyDir, g.Counterexample.File), g.Counterexample.Reason)
	case g.Doubtful > 0:
		l.Generality = InDoubt
	case g.NoLarger || g.Unseen != nil:
		l.Generality = Partly
	case g.Solved > 0:
		l.Generality = Passed
	}
	return l
}

// Finding is what a table has no room for: why there is no program, or what the program is known to fail.
func (l Learning) Finding() string {
	switch {
	case l.Reason == "" || l.Status == Failed:
		return ""
	case l.Status == Solved:
		return fmt.Sprintf("%s: %s", l.Generality, l.Reason)
	}
	return fmt.Sprintf("%s: %s", NoProgram, l.Reason)
}
