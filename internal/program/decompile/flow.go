package decompile

import (
	"cmp"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// kind says what a node of the flow graph does, and where its edges lead.
type kind uint8

const (
	passNode   kind = iota // nothing; yes. With a stmt it was a backward jump
	stepNode               // stmt; yes
	branchNode             // stmt is an If without blocks; yes or no
	openNode               // stmt is a For without a body; yes is the body and no the exit
	closeNode              // steps the loop of mate, its openNode; yes is mate
	headNode               // nothing, at the top of any other loop; yes
	stopNode               // the end of the main program, or a return with no result
)

// node is a place in a program, with no flags.
type node struct {
	kind    kind
	stmt    *syntax.Stmt
	yes, no *node
	mate    *node // pairs an openNode and its closeNode
	preds   []*node
	line    int  // of the listing, whose order the tree tries to keep
	steady  bool // an openNode whose body never moves its pointer

	rank  int // in flow.nodes
	seen  int // the last search that reached it
	idom  *node
	live  pointerSet // may be read before they are set again
	first pointerSet // are certainly at their first object
}

// flow is the flow graph of a program. Its terms are the program's pointers
// until splitVariables has run.
type flow struct {
	part   part
	tree   *syntax.Tree
	root   *node
	nodes  []*node // in reverse postorder, as of the last call of order
	search int
	holes  bool
	// pointerOf maps each variable to the pointer that it was split from.
	pointerOf []pointers.Term
}

func (n *node) edges() [2]*node { return [2]*node{n.yes, n.no} }

// point sets both edges. Pointing nowhere takes a node out of the graph.
func (n *node) point(yes, no *node) *node {
	for _, old := range n.edges() {
		if old != nil {
			i := slices.Index(old.preds, n)
			old.preds = slices.Delete(old.preds, i, i+1)
		}
	}
	n.yes, n.no = yes, no
	for _, to := range n.edges() {
		if to != nil {
			to.preds = append(to.preds, n)
		}
	}
	return n
}

// retarget moves the edges of n that lead to old.
func (n *node) retarget(old, to *node) {
	yes, no := n.yes, n.no
	if yes == old {
		yes = to
	}
	if no == old {
		no = to
	}
	n.point(yes, no)
}

// bypass sends whatever reaches n straight on. A loop of n alone stays, empty.
func (n *node) bypass(to *node) {
	if to == n {
		n.become(headNode, nil).point(n, nil)
		return
	}
	n.become(passNode, nil).point(nil, nil)
	for len(n.preds) > 0 {
		n.preds[0].retarget(n, to)
	}
}

func (n *node) become(k kind, s *syntax.Stmt) *node {
	n.kind, n.stmt = k, s
	return n
}

func (n *node) does(op syntax.StmtOp) bool { return n.kind == stepNode && n.stmt.Op == op }

// ends reports whether n returns a number, or stops the run from a procedure. Its edge leads to the stopNode.
func (n *node) ends() bool { return n.does(syntax.Return) || n.does(syntax.Stop) }

func (n *node) tests(op syntax.CondOp) bool { return n.kind == branchNode && n.stmt.Cond.Op == op }

// other returns the edge of a branch that is not the given one.
func (n *node) other(edge *node) *node {
	if n.yes == edge {
		return n.no
	}
	return n.yes
}

// edge returns the edge that a branch takes on an outcome.
func (n *node) edge(holds bool) *node {
	if holds {
		return n.yes
	}
	return n.no
}

// toward returns the condition under which a branch takes an edge, and the other edge.
func (n *node) toward(to *node) (*syntax.Cond, *node) {
	if n.yes == to {
		return n.stmt.Cond, n.no
	}
	return syntax.Negate(n.stmt.Cond), n.yes
}

// sole reports whether only one edge enters n, apart from that of its own closeNode.
func (n *node) sole() bool {
	return len(n.preds) == 1 || n.kind == openNode && len(n.preds) == 2 && n.mate.yes == n
}

// reach visits what can be reached from n and has not been seen in this search.
func (g *flow) reach(n *node, enter func(*node) bool) {
	if n == nil || n.seen == g.search {
		return
	}
	n.seen = g.search
	if enter(n) {
		g.reach(n.yes, enter)
		g.reach(n.no, enter)
	}
}

// order lists the reachable nodes, earlier lines first where there is a choice,
// and cuts off the rest.
func (g *flow) order() {
	g.search++
	g.nodes = g.nodes[:0]
	g.postorder(g.root)
	slices.Reverse(g.nodes)
	for i, n := range g.nodes {
		n.rank = i
		for j := len(n.preds) - 1; j >= 0; j = min(j, len(n.preds)) - 1 {
			if n.preds[j].seen != g.search {
				n.preds[j].point(nil, nil)
			}
		}
	}
}

func (g *flow) postorder(n *node) {
	if n == nil || n.seen == g.search {
		return
	}
	n.seen = g.search
	early, late := n.yes, n.no
	if late != nil && late.line < early.line {
		early, late = late, early
	}
	g.postorder(late)
	g.postorder(early)
	g.nodes = append(g.nodes, n)
}

// dominate orders the graph and finds immediate dominators, by the iteration of
// Cooper, Harvey and Kennedy.
func (g *flow) dominate() {
	g.order()
	for _, n := range g.nodes {
		n.idom = nil
	}
	g.root.idom = g.root
	for changed := true; changed; {
		changed = false
		for _, n := range g.nodes[1:] {
			var idom *node
			for _, p := range n.preds {
				if p.idom != nil {
					idom = commonDominator(p, cmp.Or(idom, p))
				}
			}
			changed = changed || idom != n.idom
			n.idom = idom
		}
	}
}

func commonDominator(a, b *node) *node {
	for a != b {
		if a.rank > b.rank {
			a = a.idom
		} else {
			b = b.idom
		}
	}
	return a
}

func (n *node) dominates(m *node) bool {
	for m.rank > n.rank {
		m = m.idom
	}
	return m == n
}

// latches lists the nodes from which a loop comes back to n.
func (n *node) latches() []*node {
	var back []*node
	for _, p := range n.preds {
		if n.dominates(p) {
			back = append(back, p)
		}
	}
	return back
}

// loopOf starts a search, and sees and lists top and all that leads from it to a latch.
func (g *flow) loopOf(top *node, latches ...*node) []*node {
	g.search++
	top.seen = g.search
	body := []*node{top}
	add := func(nodes []*node) {
		for _, n := range nodes {
			if n.seen != g.search {
				n.seen = g.search
				body = append(body, n)
			}
		}
	}
	add(latches)
	for i := 1; i < len(body); i++ {
		add(body[i].preds)
	}
	return body
}
