// Package grown writes problems in the shape of a benchmark's largest test, at any
// multiple of its size. A factor multiplies the objects of each kind that grows from
// one test to the next, and relations keep their density, so a file may grow faster.
package grown

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"bfgp/domains"
	"bfgp/internal/files/output"
)

// Family is the problems of one domain.
type Family struct {
	Name string
	// Folder holds its domain.pddl and training, below the data. A built-in domain has none.
	Folder string
	domain string // as that file names it
	write  func(p *problem)
	size   func(factor float64) int // of a built-in domain's problem
}

// Named lists the families that have these names, or all if there are none.
func Named(names []string) ([]Family, error) {
	ipc := func(name, domain string, write func(*problem)) Family {
		return Family{Name: name, Folder: "ipc2023/" + name, domain: domain, write: write}
	}
	all := []Family{
		ipc("blocksworld", "blocksworld", blocksworld), ipc("childsnack", "childsnack", childsnack), ipc("ferry", "ferry", ferry),
		ipc("floortile", "floortile", floortile), ipc("miconic", "miconic", miconic), ipc("rovers", "rover", rovers),
		ipc("satellite", "satellite", satellite), ipc("spanner", "spanner", spanner), ipc("transport", "transport", transport),
		{Name: "gripper", size: func(factor float64) int { return times(1011, factor) }},
		{Name: "visitall", size: func(factor float64) int { return times(61, math.Sqrt(factor)) }},
		{Name: "avisitall", Folder: "autoscale/visitall", domain: "grid-visit-all", write: gridVisitAll},
	}
	if len(names) == 0 {
		return all, nil
	}
	var chosen []Family
	for _, name := range names {
		i := slices.IndexFunc(all, func(f Family) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("this table has no domain %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// Save writes a problem to a file, unless the file is there.
func (f Family) Save(path string, factor float64) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	text, err := f.Problem(factor)
	if err != nil {
		return err
	}
	return output.Write(path, text)
}

// SaveDomain writes a built-in domain to a file.
func (f Family) SaveDomain(path string) error {
	builtin, _ := domains.Find(f.Name)
	return output.Write(path, []byte(builtin.PDDL()))
}

// Problem is the text of a problem, which depends only on the factor.
func (f Family) Problem(factor float64) ([]byte, error) {
	if f.Folder == "" {
		builtin, _ := domains.Find(f.Name)
		text, err := builtin.Problem(f.size(factor), 1)
		return []byte(text), err
	}
	p := &problem{Rand: rand.New(rand.NewPCG(1, 1)), factor: factor}
	f.write(p)
	return fmt.Appendf(nil, "(define (problem grown) (:domain %s)\n(:objects\n%s)\n(:init\n%s)\n(:goal (and\n%s)))\n",
		f.domain, p.declared.Bytes(), p.init.Bytes(), p.goal.Bytes()), nil
}

func times(n int, factor float64) int { return max(int(math.Round(float64(n)*factor)), 2) }

// problem is one that is being written.
type problem struct {
	*rand.Rand
	factor     float64
	declared   bytes.Buffer
	init, goal atoms
}

type atoms struct{ bytes.Buffer }

func (a *atoms) add(predicate string, args ...string) {
	a.WriteString("(" + predicate)
	for _, arg := range args {
		a.WriteString(" " + arg)
	}
	a.WriteString(")\n")
}

// fixed declares n objects of a type.
func (p *problem) fixed(kind string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(kind, i+1)
		p.declared.WriteString(names[i] + " ")
	}
	p.declared.WriteString("- " + kind + "\n")
	return names
}

// objects declares those of a type of which the largest test has n.
func (p *problem) objects(kind string, n int) []string { return p.fixed(kind, times(n, p.factor)) }

func (p *problem) pick(names []string) string { return names[p.IntN(len(names))] }

// two picks different objects.
func (p *problem) two(names []string) (a, b string) {
	i := p.IntN(len(names))
	return names[i], names[(i+1+p.IntN(len(names)-1))%len(names)]
}

func (p *problem) shuffled(names []string) []string {
	names = slices.Clone(names)
	p.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

// some picks each object with a chance, and at least one.
func (p *problem) some(names []string, chance float64) []string {
	sure := p.pick(names)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.Float64() >= chance && name != sure })
}

// network joins places both ways: along a random tree, and any other pair with a chance.
func (p *problem) network(places []string, chance float64, join func(a, b string, inTree bool)) {
	places = p.shuffled(places)
	for i := 1; i < len(places); i++ {
		parent := p.IntN(i)
		for j := range i {
			if j == parent || p.Float64() < chance {
				join(places[i], places[j], j == parent)
			}
		}
	}
}
