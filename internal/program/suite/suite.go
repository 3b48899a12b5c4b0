// Package suite judges programs for every source of them.
//
// A Suite owns the examples, their shuffled and enlarged copies, the machines
// that hold them loaded, and the budget of a run. It says whether a program
// solves the examples and where it fails, and it measures what is otherwise
// guessed: whether a program depends on order or is slow, and whether order
// matters in the task or its goal gives the answer away.
//
// Effort has one unit, work: the machine's SteadyWork, which is the same
// whichever machine makes a run. Examples may be run on many goroutines at
// once. A Suite is changed, and asked for copies, by one at a time.
package suite

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"bfgp/internal/family"
	"bfgp/pointers"
)

// Suite is the instances of one domain that a program must solve.
type Suite struct {
	Domain *pointers.Domain
	// Seed chooses the shuffled copies. Set it before asking for any.
	Seed uint64

	examples []*Example
	given    []*Example
	real     []*pointers.Instance // the examples that were not generated
	machines *machinePool

	// Copies are made on first use, and again after an Add.
	shuffled       map[int][]*Example // by the number of copies of each example
	padded, joined *Example
	family         *family.Family
}

// New loads instances of one domain.
func New(instances []*pointers.Instance) (*Suite, error) {
	if len(instances) == 0 {
		return nil, errors.New("there are no examples to learn from")
	}
	s := &Suite{Domain: instances[0].Domain, machines: &machinePool{}}
	for _, in := range instances {
		e, err := s.Adopt(in)
		if err != nil {
			return nil, err
		}
		s.examples = append(s.examples, e)
	}
	slices.SortStableFunc(s.examples, bySize)
	s.given, s.real = s.examples, s.Instances()
	return s, nil
}

func bySize(a, b *Example) int { return a.Size() - b.Size() }

// Add makes one more instance an example, such as a test that a program failed.
func (s *Suite) Add(in *pointers.Instance) error {
	e, err := s.Adopt(in)
	if err != nil {
		return err
	}
	s.real, s.family = append(s.real, in), nil
	s.join(e)
	return nil
}

// AddGenerated is Add for a problem of the suite's own Family.
func (s *Suite) AddGenerated(in *pointers.Instance) error {
	e, err := s.Adopt(in)
	if err != nil {
		return err
	}
	e.Generated = true
	s.join(e)
	return nil
}

func (s *Suite) join(e *Example) {
	s.shuffled, s.padded, s.joined = nil, nil, nil
	s.examples = append(slices.Clone(s.examples), e)
	slices.SortStableFunc(s.examples, bySize)
}

// Family is that of the examples which were not generated. It is nil for a domain that is not PDDL.
func (s *Suite) Family() *family.Family {
	if s.family == nil {
		s.family, _ = family.Infer(s.real)
	}
	return s.family
}

// Visit is Adopt for an instance that is run a few times and forgotten. Many goroutines may call it.
func (s *Suite) Visit(in *pointers.Instance) (*Example, error) {
	e := s.newExample(in)
	e.keeps = true // its machine goes with it, and takes no keeper's place
	return e, s.machines.admit(e)
}

// Adopt makes an instance ready to run on the suite's machines, without making it an example.
func (s *Suite) Adopt(in *pointers.Instance) (*Example, error) {
	if in.Domain != s.Domain {
		return nil, fmt.Errorf("%s belongs to another domain than the other examples", in.Name)
	}
	e := s.newExample(in)
	if err := s.machines.admit(e); err != nil {
		return nil, fmt.Errorf("%s: %w", in.Name, err)
	}
	return e, nil
}

// Examples lists the examples, those with the fewest objects first. The list
// never changes: Add makes a new one.
func (s *Suite) Examples() []*Example { return s.examples }

// Given lists the examples as they were before any Add.
func (s *Suite) Given() []*Example { return s.given }

// Instances returns a new list of the examples' instances, smallest first.
func (s *Suite) Instances() []*pointers.Instance { return Instances(s.examples) }

// Instances lists the instances of some examples.
func Instances(examples []*Example) []*pointers.Instance {
	instances := make([]*pointers.Instance, len(examples))
	for i, e := range examples {
		instances[i] = e.Instance
	}
	return instances
}

// Shuffled returns so many copies of each example in turn, with the objects
// declared in other orders. They stay the same until an example is added.
func (s *Suite) Shuffled(each int) []*Example {
	if copies, made := s.shuffled[each]; made {
		return copies
	}
	var copies []*Example
	rng := rand.New(rand.NewPCG(s.Seed, 0))
	for _, e := range s.examples {
		for range each {
			copies = append(copies, s.Reshuffled(e, rng))
		}
	}
	if s.shuffled == nil {
		s.shuffled = map[int][]*Example{}
	}
	s.shuffled[each] = slices.Clip(copies)
	return s.shuffled[each]
}
