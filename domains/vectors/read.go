package vectors

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/files/source"
)

// maxLength is the longest list. Checking a plan, and most sorts, take its square in time.
const maxLength = 10_000

const (
	sample      = `{"in": [3,1,2], "out": [1,2,3]}`
	sampleInput = `"in": [[3,1,2], 5]`
)

// Read loads a file of examples.
func Read(path string) (*Examples, error) {
	file, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(file.Name, file.Text)
}

// Parse reads JSON objects, one after another or in an array.
func Parse(name, text string) (*Examples, error) {
	r := &reader{File: source.File{Name: name, Text: text}, tokens: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.tokens.UseNumber()
	r.x.name = name
	for r.skipSpace() < len(text) {
		if err := r.examples(); err != nil {
			return nil, err
		}
	}
	if len(r.x.all) == 0 {
		return nil, r.Errorf(0, "there are no examples: write one a line, like %s", sample)
	}
	return &r.x, nil
}

type reader struct {
	source.File
	tokens        *json.Decoder
	at            int // where the last token starts
	line, counted int // the line that holds the offset counted
	x             Examples
}

// skipSpace returns the offset of the first byte after the last token that is not white space.
func (r *reader) skipSpace() int {
	return len(r.Text) - len(strings.TrimLeft(r.Text[r.tokens.InputOffset():], " \t\r\n"))
}

func (r *reader) next() (json.Token, error) {
	r.at = r.skipSpace()
	if rest := r.Text[r.at:]; strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, ":") {
		r.at = len(r.Text) - len(strings.TrimLeft(rest[1:], " \t\r\n"))
	}
	token, err := r.tokens.Token()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, r.Errorf(len(strings.TrimRight(r.Text, " \t\r\n")), "the file ends within an example")
	} else if err != nil {
		at := r.skipSpace()
		if strings.HasPrefix(r.Text[at:], "```") {
			return nil, r.Errorf(at, "this is a Markdown code fence; keep only the text between the fences")
		}
		found := []rune(r.Text[at:min(at+4, len(r.Text))] + " ")[0]
		return nil, r.Errorf(at, "this is not JSON (found %q): write one example a line, like %s", found, sample)
	}
	return token, nil
}

func (r *reader) fail(format string, args ...any) error { return r.Errorf(r.at, format, args...) }

// unexpected reports the last token, as it was typed.
func (r *reader) unexpected(wanted string) error {
	return r.fail("expected %s, found %.40s", wanted, r.Text[r.at:r.tokens.InputOffset()])
}

// until passes on each token up to a closing bracket.
func (r *reader) until(end json.Delim, each func(json.Token) error) error {
	for {
		token, err := r.next()
		if err != nil || token == end {
			return err
		}
		if err := each(token); err != nil {
			return err
		}
	}
}

// examples reads one example, or an array of them.
func (r *reader) examples() error {
	token, err := r.next()
	if err != nil {
		return err
	}
	if token == json.Delim('[') {
		return r.until(']', r.example)
	}
	return r.example(token)
}

func (r *reader) example(open json.Token) error {
	if open != json.Delim('{') {
		return r.unexpected("an example like " + sample)
	}
	passed := r.Text[r.counted:r.at]
	r.line += strings.Count(passed, "\n") + strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
	r.counted = r.at
	e, keys := example{file: r.Name, line: r.line}, []string{"in", "out"}
	missing := slices.Clone(keys)
	err := r.until('}', func(token json.Token) error {
		key := fmt.Sprint(token)
		if !slices.Contains(keys, key) {
			return r.unexpected(`"in" or "out"`)
		} else if !slices.Contains(missing, key) {
			return r.fail("the example has a second %q", key)
		}
		missing = slices.DeleteFunc(missing, func(k string) bool { return k == key })
		token, err := r.next()
		if err != nil {
			return err
		}
		if key == "in" {
			err = r.input(token, &e)
		} else {
			e.out, err = r.output(token)
		}
		return err
	})
	if err == nil && len(missing) > 0 {
		return r.Errorf(r.counted, "the example has no %q", missing[0])
	}
	r.x.all = append(r.x.all, e)
	return err
}

// input reads LIST or [LIST, NUMBER].
func (r *reader) input(open json.Token, e *example) (err error) {
	start := r.at
	if open == json.Delim('[') && strings.HasPrefix(r.Text[r.skipSpace():], "[") {
		err = r.listAndNumber(e)
	} else {
		e.in, err = r.list(open)
	}
	if err == nil && len(r.x.all) > 0 && r.x.HasArgument() != (e.argument != nil) {
		return r.Errorf(start, `this "in" is %s, but that of line %d is %s`, e.inputNoun(), r.x.all[0].line, r.x.all[0].inputNoun())
	}
	return err
}

func (r *reader) listAndNumber(e *example) error {
	parts := 0
	err := r.until(']', func(token json.Token) (err error) {
		parts++
		switch parts {
		case 1:
			e.in, err = r.list(token)
		case 2:
			e.argument = new(int64)
			*e.argument, err = r.integer(token)
		default:
			err = r.fail("there may be only one list and one number, as in %s", sampleInput)
		}
		return err
	})
	if err == nil && parts < 2 {
		return r.fail("a number must follow the inner list, as in %s", sampleInput)
	}
	return err
}

func (r *reader) output(token json.Token) ([]int64, error) {
	kind := InPlace
	switch token.(type) {
	case json.Number:
		kind = Number
	case bool:
		kind = Truth
	default:
		if token != json.Delim('[') {
			return nil, r.unexpected("a list, a number, true or false")
		}
	}
	if len(r.x.all) > 0 && kind != r.x.kind {
		return nil, r.fail(`this "out" is %s, but that of line %d is %s`, kind.noun(), r.x.all[0].line, r.x.kind.noun())
	}
	r.x.kind = kind
	switch {
	case kind == InPlace:
		return r.list(token)
	case kind == Number:
		n, err := r.integer(token)
		return []int64{n}, err
	case token == true:
		return []int64{1}, nil
	}
	return []int64{0}, nil
}

func (r *reader) list(open json.Token) (numbers []int64, err error) {
	if open != json.Delim('[') {
		return nil, r.unexpected("a list of whole numbers")
	}
	err = r.until(']', func(token json.Token) error {
		if len(numbers) == maxLength {
			return r.fail("the list is over the limit of %d numbers", maxLength)
		}
		n, err := r.integer(token)
		numbers = append(numbers, n)
		return err
	})
	return numbers, err
}

// integer also reads 3.0, which is how data frames write 3.
func (r *reader) integer(token json.Token) (int64, error) {
	number, _ := token.(json.Number)
	whole, fraction, _ := strings.Cut(number.String(), ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange), n == math.MinInt64:
		return 0, r.unexpected("a number that fits in 64 bits")
	case err != nil, strings.Trim(fraction, "0") != "":
		return 0, r.unexpected("a whole number in plain digits")
	}
	return n, nil
}
