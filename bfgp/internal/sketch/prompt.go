package sketch

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"bfgp/docs"
	"bfgp/internal/llm/refine"
	travel "bfgp/internal/planning/moves"
	"bfgp/pointers"
)

const (
	// maxDomainBytes is ten times the longest domain of the 2023 competition.
	maxDomainBytes = 64 << 10
	language       = "pseudo"
	// orderMark is the comment by which a sketch says that it must rely on the order of objects.
	orderMark = "needs declared order"

	otherRoutes = "Methods `by moves`, and paths `along` a relation, need no such action."

	request = "First describe the strategy in a few sentences, and why it always reaches the goal. Then give the whole " +
		"program, last, in one fenced block that opens with ```" + language + ". (A numbered BFGP listing is accepted in its place.)"
)

var (
	//go:embed brief.md
	briefText string
	//go:embed worked
	workedFiles embed.FS
	worked      = [...]string{"installer", "salon", "logbook"}

	briefTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("brief").Parse(briefText)) })
)

// brief is the first prompt. All that it says of the domain is derived from the
// domain and the examples.
func (s *synthesis) brief(brevity int) string {
	d, examples := s.suite.Domain, s.suite.Instances()
	facts := slices.Concat(travelFacts(examples), staticFacts(d), derivedFacts(d), numberFacts(examples), exampleFacts(examples))
	if !s.options.GoalBlind {
		facts = append(facts, patternFacts(examples)...)
	}
	var b strings.Builder
	err := briefTemplate().Execute(&b, struct {
		Name, Language, Domain, OrderMark string
		Count                             int
		Worked, Facts, Examples           []string
		Text, GoalBlind                   bool
		Computed, OrderMatters            bool
	}{
		Name: d.Name, Count: len(examples), OrderMark: orderMark,
		Language: "#" + strings.TrimSpace(docs.Language),
		Domain:   refine.Fence("", refine.Clip(strings.ReplaceAll(s.text, "\r\n", "\n"), maxDomainBytes)),
		Worked:   workedPrograms(brevity),
		Facts:    facts,
		Examples: showExamples(examples, maxExampleBytes>>brevity),
		Text:     d.ZeroDefault, GoalBlind: s.options.GoalBlind,
		Computed: s.suite.GoalCanBeCopied(), OrderMatters: s.suite.OrderMatters(),
	})
	if err != nil {
		panic(err) // the template and its data are ours
	}
	return b.String()
}

// workedPrograms drops the domains of the programs when space is short.
func workedPrograms(brevity int) []string {
	var shown []string
	for _, name := range worked {
		if brevity < 2 {
			shown = append(shown, refine.Fence("", workedFile(name+".pddl")))
		}
		shown = append(shown, refine.Fence(language, workedFile(name+".pseudo")))
	}
	return shown
}

func workedFile(name string) string {
	text, _ := workedFiles.ReadFile("worked/" + name)
	return string(text)
}

// travelFacts spares the model from working out which actions are moves.
func travelFacts(examples []*pointers.Instance) []string {
	var facts []string
	d := examples[0].Domain
	for f, fn := range d.Functions {
		moves := d.Moves(pointers.FuncID(f))
		if moves == nil || !locates(examples, f, moves[0].Position) {
			continue
		}
		var actions, args []string
		for _, schema := range travel.Schemas(d, pointers.FuncID(f)) {
			actions = append(actions, d.Schemas[schema].Name)
		}
		for i := range fn.Params {
			args = append(args, fmt.Sprint("x", i+1))
		}
		whole, place := fn.Name+"("+strings.Join(args, ", ")+")", args[moves[0].Position]
		mover := fn.Name
		args = slices.Delete(args, moves[0].Position, moves[0].Position+1)
		if len(args) > 0 {
			mover += "(" + strings.Join(args, ", ") + ")"
		}
		facts = append(facts, fmt.Sprintf("`travel %s to %s`, `distance %s` and `reachable %[3]s` use: %s.",
			mover, place, whole, strings.Join(actions, ", ")))
	}
	if facts == nil {
		return []string{"No action is a move for `travel`, so do not use it, or `distance` or `reachable` of an atom. " + otherRoutes}
	}
	return append(facts, "Use them on no other atom, and expect no other action of them. "+otherRoutes)
}

// locates reports whether predicate f gives things a place, and none of them
// two. A move also shifts what it leaves free, which is no use to travel.
func locates(examples []*pointers.Instance, f, position int) bool {
	placed := false
	for _, in := range examples {
		places := map[string]pointers.ObjectID{}
		for i := range in.Init[f].Len {
			args, _ := in.Init[f].Row(i)
			mover := fmt.Sprint(args[:position], args[position+1:])
			if place, known := places[mover]; known && place != args[position] {
				return false
			}
			places[mover], placed = args[position], true
		}
	}
	return placed
}

func staticFacts(d *pointers.Domain) []string {
	var static []string
	for f, fn := range d.Functions {
		if d.Static(pointers.FuncID(f)) {
			static = append(static, fn.Name)
		}
	}
	if static == nil {
		return nil
	}
	return []string{"No action changes: " + strings.Join(static, ", ") + "."}
}

// exampleFacts says how the examples vary, since only two of them are shown.
func exampleFacts(examples []*pointers.Instance) []string {
	var objects, initial, wanted []string
	add := func(to *[]string, name string, count func(*pointers.Instance) int) {
		least, most := count(examples[0]), 0
		for _, in := range examples {
			least, most = min(least, count(in)), max(most, count(in))
		}
		if least < most {
			*to = append(*to, fmt.Sprintf("%s %d-%d", name, least, most))
		} else if most > 0 {
			*to = append(*to, fmt.Sprint(name, " ", most))
		}
	}
	d := examples[0].Domain
	for t, typ := range d.Types {
		add(&objects, typ.Name, func(in *pointers.Instance) int { return len(in.Members(pointers.TypeID(t))) })
	}
	for f, fn := range d.Functions {
		add(&initial, fn.Name, func(in *pointers.Instance) int { return in.Init[f].Len })
		add(&wanted, fn.Name, func(in *pointers.Instance) int { return in.Goal.Wanted[f].Len })
	}
	line := func(label string, counts []string) string {
		if counts == nil {
			counts = []string{"none"}
		}
		return label + ": " + strings.Join(counts, ", ") + "."
	}
	return []string{line("Objects in an example", objects), line("Atoms at its start", initial), line("Atoms in its goal", wanted)}
}
