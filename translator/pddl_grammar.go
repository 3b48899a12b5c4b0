package translator

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
)

// pddlFile is a domain or a problem. They share a grammar because building one
// takes longer than reading a small file with it.
type pddlFile struct {
	Kind     lexer.Token `parser:"'(' ('in-package' Word ')' '(')? 'define' '(' @('domain' | 'problem')"`
	Name     lexer.Token `parser:"@Word ')'"`
	Sections sections    `parser:"@@?"`
	Blocks   []pddlBlock `parser:"@@* ')'"`
}

// pddlBlock is an action, or one of HDDL's tasks, methods and initial networks.
type pddlBlock struct {
	Kind  lexer.Token `parser:"@Action"`
	Name  lexer.Token `parser:"@Word"`
	Parts sections    `parser:"@@? ')'"`
	Later sections    `parser:"@@?"` // those of the file that follow the block
}

var pddlGrammar = sync.OnceValue(func() *participle.Parser[pddlFile] {
	return buildGrammar[pddlFile](newPDDLLexer)
})

// parsePDDL parses a file that should define a "domain" or a "problem".
func parsePDDL(file source.File, kind string) *pddlFile {
	tree := parse(pddlGrammar(), file, func(at int) string { return pddlExpected(file, kind, at) })
	if found := wordOf(tree.Kind); !found.is(kind) {
		misplaced(file, found.at, kind)
	}
	for _, a := range tree.Blocks {
		tree.Sections.list = append(tree.Sections.list, a.Later.list...)
	}
	return tree
}

func misplaced(file source.File, at int, expected string) {
	if expected == "domain" {
		fail(file, at, "this file is a problem, but a domain is expected here; give the domain first")
	}
	fail(file, at, "this file is a domain, but a problem is expected here")
}

// pddlExpected says what the grammar wants at an offset.
func pddlExpected(file source.File, kind string, at int) string {
	l := pddlLexer{scanner: scanner{file: file}}
	for l.peek() != endOfText && l.pos < at {
		l.token()
	}
	switch {
	case l.keywords == 0 && !l.begun:
		return "(define (" + kind + " NAME) ...)"
	case l.depth == 0:
		return `the end of the file (is there a ")" too many above?)`
	case l.last == actionToken:
		return "the " + strings.ToLower(l.key.text[1:]) + "'s name"
	case l.inAction && l.last == keywordToken:
		return `"("`
	case l.inAction && !l.block.is(":action"):
		return `a keyword such as :parameters, or ")"`
	case l.inAction:
		return `:parameters, :precondition, :effect or ")"`
	case at == len(file.Text):
		return `")" before the end of the file`
	}
	return `a section, which starts with "(:" (is there a ")" too many above?)`
}

// pddlLexer yields the words of a file's frame one by one, and the rest as bodies.
type pddlLexer struct {
	scanner
	depth    int
	last     lexer.TokenType
	key      word // the latest keyword
	block    word // the keyword of the latest block
	begun    bool // the header has passed
	inAction bool
	keywords keywordCount
	stray    int // words and marks so far
}

func newPDDLLexer(file source.File) lexer.Lexer { return &pddlLexer{scanner: scanner{file: file}} }

func (l *pddlLexer) Next() (lexer.Token, error) { return l.token(), nil }

func (l *pddlLexer) token() lexer.Token {
	kind, w := l.classify()
	l.last = kind
	return tokenOf(kind, w)
}

func (l *pddlLexer) classify() (lexer.TokenType, word) {
	if l.last == keywordToken && (!l.inAction || l.peek() == '(') {
		return bodyToken, l.body()
	}
	if l.last == actionToken && l.key.is(":htn") { // the one block with no name
		return wordToken, l.key
	}
	w := l.next()
	opens := w.text == "(" && l.depth == 1 && l.peek() == ':'
	if opens { // a section's parentheses go with its keyword and its body
		w = l.next()
		l.depth++
	}
	switch {
	case w.text == "":
		return lexer.EOF, w
	case w.text == "(":
		l.checkDepth(w.at, l.depth)
		l.depth++
	case w.text == ")":
		l.depth--
		l.begun = l.begun || l.depth == 1
		l.inAction = false
	case opens || w.text[0] == ':' && l.inAction:
		l.keywords.add(l.file, w.at)
		if opens || l.block.is(":action") {
			refuse(l.file, w)
		}
		l.key = w
		isBlock := w.is(":action") || w.is(":task") || w.is(":method") || w.is(":htn")
		if opens && isBlock {
			l.inAction, l.block = true, w
			return actionToken, w
		}
		return keywordToken, w
	}
	// No sentence has this many words in its frame; stop before buffering a whole stray file.
	l.stray++
	if l.stray > 8*(int(l.keywords)+2) {
		return lexer.EOF, w
	}
	if w.isName() {
		return wordToken, w
	}
	return markToken, w
}

// body returns the rest of a section, or the next list of an action.
func (l *pddlLexer) body() word {
	start := l.pos
	if l.inAction {
		l.pos = l.closing(start+1) + 1
		return word{l.file.Text[start:l.pos], start}
	}
	size, ok := closingByCount(l.file.Text[start:])
	end := start + size
	if !ok {
		end = l.closing(start)
	}
	l.pos, l.depth = end+1, l.depth-1
	return word{l.file.Text[start:end], start}
}

// closing finds the ")" that ends the list in which an offset stands.
func (l *pddlLexer) closing(p int) int {
	text := l.file.Text
	holdsKeywords := l.key.is(":requirements") || l.key.is(":length")
	for depth := 0; p < len(text); p++ {
		switch text[p] {
		case '(':
			l.checkDepth(p, depth)
			depth++
		case ')':
			depth--
			if depth < 0 {
				return p
			}
		case ';':
			p = endOfLine(text, p)
		case ':':
			if !holdsKeywords {
				l.pos = p
				fail(l.file, l.key.at, `a ")" is missing in %s, before %s`, l.key, l.next())
			}
		}
	}
	fail(l.file, l.key.at, `a ")" is missing in %s, before the end of the file`, l.key)
	return 0
}

// closingByCount is closing for the usual section, at the speed of memory: it
// has no comment, balances, and ends just before the next "(:" or the file's last
// ")". A ")" too many that a later "(" makes up for is left to the body's reader.
func closingByCount(text string) (end int, ok bool) {
	const spaces = " \t\r\n"
	text, _, more := strings.Cut(text, ":")
	next := ")"
	if more {
		next = "("
	}
	text, followed := strings.CutSuffix(strings.TrimRight(text, spaces), next)
	body, closed := strings.CutSuffix(strings.TrimRight(text, spaces), ")")
	return len(body), followed && closed && !strings.Contains(body, ";") && strings.Count(body, "(") == strings.Count(body, ")")
}

// refuse stops at a keyword of a part of PDDL that the model cannot express.
func refuse(file source.File, keyword word) {
	var feature string
	switch strings.ToLower(keyword.text) {
	case ":axiom":
		feature = "the axioms of PDDL 1.2, which :derived replaced,"
	case ":durative-action":
		feature = "durative actions"
	case ":process", ":event":
		feature = "processes and events"
	case ":constraints", ":safety":
		feature = "trajectory constraints"
	case ":expansion":
		feature = "expansions of actions"
	case ":extends", ":situation":
		feature = "definitions that extend others"
	case ":timeless":
		feature = "timeless facts"
	case ":observe":
		feature = "sensing actions"
	default:
		return
	}
	unsupported(file, keyword, feature)
}

func unsupported(file source.File, w word, feature string) {
	fail(file, w.at, "%s are not supported (%s)", feature, w)
}
