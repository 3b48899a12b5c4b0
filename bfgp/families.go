package bfgp

import (
	"bfgp/bfgp/search"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
)

// family is a dialect, a number of pointers, a vocabulary and an ordering: the
// searches that differ only in their lines.
type family struct {
	config search.Config
	weight int64  // the larger, the less work it gets
	delay  int64  // weighted work before its first turn
	arms   []*arm // by lines; those that ran out are removed
}

// within reports whether another family has all of this one's pointers and instructions.
func (f *family) within(other *family) bool {
	c, big := f.config, other.config
	widths := (big.Wide || !c.Wide) && (big.Goal || !c.Goal) && (big.Patterns || !c.Patterns)
	return widths && c.ExtraPointers <= big.ExtraPointers && c.Without.Covers(big.Without)
}

// weighted is a choice, and how many times less work it gets than the likeliest.
type weighted[T any] struct {
	choice T
	weight int64
}

// families lists every combination of the choices that the options leave open.
func families(examples *suite.Suite, o *Options) (all []*family) {
	vocabularies, delay := vocabularies(examples, o), goalDelay(examples)
	for _, dialect := range dialects(o) {
		for _, eval := range orderings(o, dialect) {
			for _, extra := range extraPointers(o) {
				for _, words := range vocabularies {
					f := &family{weight: eval.weight * extra.weight * words.weight, config: search.Config{
						Dialect: dialect, ExtraPointers: extra.choice, Vocabulary: words.choice, Eval: eval.choice, Threads: o.Threads, Shard: o.Shard,
					}}
					if words.choice.Goal || words.choice.Patterns {
						f.delay = delay
					}
					all = append(all, f)
				}
			}
		}
	}
	if o.parts != nil {
		return divide(all, o.parts)
	}
	return all
}

// bounded reports whether the options mean what they do to BFGP++: with a dialect
// and lines, the default pointers and instructions.
func (o *Options) bounded() bool { return o.Lines != 0 && o.Dialect != 0 }

func dialects(o *Options) []search.Dialect {
	if o.Dialect != 0 {
		return []search.Dialect{o.Dialect}
	}
	return []search.Dialect{search.Structured, search.Goto}
}

// orderings puts the distance to the goal first or, with less work, the repeats of an instruction.
func orderings(o *Options, dialect search.Dialect) []weighted[[]search.Function] {
	type ordering = weighted[[]search.Function]
	switch {
	case len(o.Eval) > 0:
		return []ordering{{o.Eval, 1}}
	case dialect == search.Structured:
		return []ordering{{[]search.Function{search.H5, search.MoreLoops}, 1}, {[]search.Function{search.H3, search.H5, search.H7}, 4}}
	}
	return []ordering{{[]search.Function{search.H5, search.H3}, 1}, {[]search.Function{search.H3, search.H5}, 6}}
}

// extraPointers allows for one more pointer of each type, which is often needed, and for two, which seldom are.
func extraPointers(o *Options) []weighted[int] {
	switch {
	case o.ExtraPointers != nil:
		return []weighted[int]{{*o.ExtraPointers, 1}}
	case o.bounded():
		return []weighted[int]{{0, 1}}
	}
	return []weighted[int]{{0, 1}, {1, 2}, {2, 12}}
}

// vocabularies read a goal that can be read. If it gives the answer away there are
// blind ones too, and if it could be copied only one reads it, as a last resort.
func vocabularies(examples *suite.Suite, o *Options) (all []weighted[search.Vocabulary]) {
	type words = weighted[search.Vocabulary]
	add := func(v search.Vocabulary) {
		all = append(all, words{v, 1})
		if !o.bounded() {
			v.Wide = true
			all = append(all, words{v, 4})
		}
	}
	var blind, reading search.Vocabulary
	if !o.GoalBlind {
		reading.Goal = examples.WantsAtoms()
		reading.Patterns = !o.bounded() && len(alphabet.Patterns(examples.Instances())) > 0
	}
	switch {
	case reading == blind || !examples.GoalGivesAnswer():
		add(reading)
	case examples.GoalCanBeCopied():
		add(blind)
		all = append(all, words{reading, 2})
	default:
		add(blind)
		add(reading)
	}
	return all
}

// goalDelay is the head start of the searches that do not read the goal.
func goalDelay(examples *suite.Suite) int64 {
	switch {
	case examples.GoalCanBeCopied():
		return blindEffort
	case examples.GoalGivesAnswer():
		return briefBlindEffort
	}
	return 0
}
