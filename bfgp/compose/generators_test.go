package compose

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// problem builds the text of a random problem for one of the domains in testdata.
type problem struct {
	*rand.Rand
	objects, init, goal strings.Builder
}

var generators = map[string]func(p *problem, size int){
	"diner": diner, "drones": drones, "quay": quay, "installer": installer,
	"shuttle": shuttle, "raft": raft, "towers": towers,
}

func generate(domain string, size int, seed uint64) string {
	p := &problem{Rand: rand.New(rand.NewPCG(seed, uint64(size)))}
	generators[domain](p, size)
	return fmt.Sprintf("(define (problem %s-%d) (:domain %s) (:objects %s) (:init %s) (:goal (and %s)))",
		domain, size, domain, &p.objects, &p.init, &p.goal)
}

func (p *problem) declare(kind string, n int, typed bool) []string {
	var names []string
	for i := range n {
		names = append(names, fmt.Sprint(kind, i))
	}
	fmt.Fprint(&p.objects, strings.Join(names, " "), " ")
	if typed {
		fmt.Fprint(&p.objects, "- ", kind, " ")
	}
	return names
}

func (p *problem) is(words ...string)     { fmt.Fprint(&p.init, "(", strings.Join(words, " "), ")") }
func (p *problem) want(words ...string)   { fmt.Fprint(&p.goal, "(", strings.Join(words, " "), ")") }
func (p *problem) set(term string, n int) { p.is("=", "("+term+")", fmt.Sprint(n)) }
func (p *problem) one(of []string) string { return of[p.IntN(len(of))] }

// connect joins places into a random tree.
func (p *problem) connect(relation string, places []string) {
	for i := 1; i < len(places); i++ {
		other := p.one(places[:i])
		p.is(relation, places[i], other)
		p.is(relation, other, places[i])
	}
}

func diner(p *problem, size int) {
	spots := append(p.declare("spot", 2+size/2, true), "sink")
	dishes := p.declare("dish", 1+size/3, true)
	p.connect("aisle", spots)
	p.is("waiter-at", p.one(spots))
	p.is("hands-free")
	p.set("total-cost", 0)
	for _, plate := range p.declare("plate", 1+p.IntN(3), true) {
		p.is("racked", plate)
		p.is(p.one([]string{"washed", "soiled"}), plate)
	}
	for _, dish := range dishes {
		p.is("cooks", p.one(spots), dish)
	}
	for _, guest := range p.declare("guest", size, true) {
		p.is("seated", guest, p.one(spots))
		p.is("orders", guest, p.one(dishes))
		p.want("fed", guest)
	}
	for _, spot := range spots {
		if p.IntN(3) == 0 {
			p.is("sticky", spot)
		}
		p.want("not", "(sticky "+spot+")")
	}
}

func drones(p *problem, size int) {
	pads := p.declare("pad", 2+size/2, true)
	fleet := p.declare("drone", 1+size/4, true)
	strong := p.one(fleet)
	for _, drone := range fleet {
		p.is("landed", drone, p.one(pads))
		p.set("charge "+drone, p.IntN(7))
		p.set("load "+drone, 0)
		if drone == strong {
			p.set("lift "+drone, 5)
		} else {
			p.set("lift "+drone, 1+p.IntN(5))
		}
	}
	for _, parcel := range p.declare("parcel", size, true) {
		p.set("weight "+parcel, 1+p.IntN(5))
		p.is("lies", parcel, p.one(pads))
		p.want("lies", parcel, p.one(pads))
	}
}

func quay(p *problem, size int) {
	bays := p.declare("bay", 2+size/4, false)
	p.connect("rail", bays)
	p.is("berth", p.one(bays))
	p.is("apron", p.one(bays))
	p.is("crane-at", p.one(bays))
	p.is("idle")
	tops := map[string]string{}
	for _, bay := range bays {
		p.is("bay", bay)
		tops[bay] = bay
	}
	for i, crate := range p.declare("crate", size, false) {
		bay := p.one(bays)
		p.is("crate", crate)
		p.is("in", crate, bay)
		p.is("on", crate, tops[bay])
		tops[bay] = crate
		if i == 0 || p.IntN(2) == 0 {
			p.want("shipped", crate)
		}
	}
	for _, bay := range bays {
		p.is("top", tops[bay])
	}
}

func installer(p *problem, size int) {
	mirrors, packages := p.declare("mirror", 1+size/5, true), p.declare("package", size, true)
	p.Shuffle(size, func(i, j int) { packages[i], packages[j] = packages[j], packages[i] })
	for i, pkg := range packages {
		p.is("hosts", p.one(mirrors), pkg)
		for range min(i, p.IntN(3)) {
			p.is("requires", pkg, p.one(packages[:i]))
		}
		if i == size-1 || p.IntN(2) == 0 {
			p.want("installed", pkg)
		}
	}
}

func shuttle(p *problem, size int) {
	stops := p.declare("stop", 2+size/2, true)
	p.connect("street", stops)
	p.is("bus-at", p.one(stops))
	for _, rider := range p.declare("rider", size, true) {
		p.is("queues", rider, p.one(stops))
		p.is("bound", rider, p.one(stops))
		p.want("home", rider)
	}
}

func raft(p *problem, size int) {
	banks := p.declare("bank", 3, true)
	p.is("moored", p.one(banks))
	p.set("room", 4)
	for _, sheep := range p.declare("sheep", size, true) {
		p.is("grazes", sheep, p.one(banks[:2]))
		p.want("grazes", sheep, p.one(banks[1:]))
	}
}

func towers(p *problem, size int) {
	pegs, discs := p.declare("peg", 3, false), p.declare("disc", size, false)
	for i, disc := range discs {
		for _, base := range slices.Concat(pegs, discs[:i]) {
			p.is("fits", disc, base)
		}
		if i > 0 {
			p.is("on", disc, discs[i-1])
			p.want("on", disc, discs[i-1])
		}
	}
	p.is("on", discs[0], pegs[0])
	p.want("on", discs[0], pegs[2])
	for _, top := range []string{discs[size-1], pegs[1], pegs[2]} {
		p.is("bare", top)
	}
}
