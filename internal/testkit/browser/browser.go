// Package browser lets a test use a web page in headless Chromium, with a real
// mouse, finger and keyboard. It speaks the DevTools protocol over a pair of pipes.
package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bfgp/internal/testkit"
)

// patience bounds the wait for a reply, and for a page to react. A busy machine is slow to start a browser.
const patience = time.Minute

// Screen is the size of a device, in CSS pixels.
type Screen struct {
	Name          string
	Width, Height int
	Touch         bool
}

// Screens returns a desktop and a phone.
func Screens() []Screen { return []Screen{{"desktop", 1280, 800, false}, {"phone", 390, 800, true}} }

// Browser is one Chromium with one tab.
type Browser struct {
	commands, pipe *os.File
	replies        *bufio.Reader
	session        string
	sent           int
}

// Start skips the test if Chromium is not installed. The browser ends with the test.
func Start(t *testing.T) *Browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --remote-debugging-pipe`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	b := &Browser{}
	cmd := exec.Command(program, append(args, "--user-data-dir="+t.TempDir())...)
	cmd.ExtraFiles = make([]*os.File, 2)
	cmd.ExtraFiles[0], b.commands = pipe(t)
	b.pipe, cmd.ExtraFiles[1] = pipe(t)
	b.replies = bufio.NewReader(b.pipe)
	// With a log to copy, Wait also waits for the child processes, which write to the profile.
	cmd.Stderr, cmd.WaitDelay = new(strings.Builder), patience
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for _, theirs := range cmd.ExtraFiles {
		theirs.Close()
	}
	t.Cleanup(func() {
		b.commands.Close() // at which it quits
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); err != nil {
			t.Logf("chromium: %v\n%s", err, cmd.Stderr)
		}
	})
	target := b.call(t, "Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call(t, "Target.attachToTarget", params{"targetId": target, "flatten": true}).SessionID
	b.call(t, "Runtime.enable", nil) // for exceptions
	return b
}

func pipe(t *testing.T) (read, write *os.File) {
	t.Helper()
	read, write, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { read.Close(); write.Close() })
	return read, write
}

type params map[string]any

// result has the fields that are read of any command's.
type result struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

// call sends a command and waits for its reply. An exception in the page fails the test.
func (b *Browser) call(t *testing.T, method string, p params) result {
	t.Helper()
	b.sent++
	command := struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  params `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{b.sent, method, p, b.session}
	if _, err := b.commands.Write(append(testkit.Must(json.Marshal(command)), 0)); err != nil {
		t.Fatal(err)
	}
	_ = b.pipe.SetReadDeadline(time.Now().Add(patience))
	for {
		text, err := b.replies.ReadBytes(0)
		if err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		var reply struct {
			ID     int
			Method string
			Result result
			Error  json.RawMessage
		}
		err = json.Unmarshal(text[:len(text)-1], &reply)
		threw := reply.Method == "Runtime.exceptionThrown" || reply.Result.ExceptionDetails != nil
		if err != nil || reply.Error != nil || threw {
			t.Fatalf("%s %v: %s", method, p, text)
		}
		if reply.ID == b.sent {
			return reply.Result
		}
	}
}

// Page is the one that the tab shows. Its methods fail the test that opened it.
type Page struct {
	Screen
	t       *testing.T
	browser *Browser
}

// Open shows a page from a file.
func (b *Browser) Open(t *testing.T, screen Screen, html []byte) *Page {
	t.Helper()
	file := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, html, 0o600); err != nil {
		t.Fatal(err)
	}
	b.call(t, "Emulation.setDeviceMetricsOverride", params{"width": screen.Width, "height": screen.Height, "deviceScaleFactor": 1, "mobile": screen.Touch})
	b.call(t, "Page.navigate", params{"url": "file://" + file})
	p := &Page{screen, t, b}
	p.Eval(`new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", done))`)
	return p
}

// Eval returns the value of a JavaScript expression, as a string.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	return p.browser.call(p.t, "Runtime.evaluate", params{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}).Result.Value
}

// Text returns what a reader sees of the elements that match, with "|" between them and single spaces within.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return p.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility())
		.map((e) => e.innerText.trim().replace(/\s+/g, " ")).join("|")`, selector))
}

// Point is a place in the window.
type Point struct{ X, Y float64 }

// Find scrolls to an element, and returns its top left corner and its middle.
func (p *Page) Find(selector string) (corner, middle Point) {
	p.t.Helper()
	box := p.Eval(fmt.Sprintf(`((e) => {
		e.scrollIntoView({block: "nearest"});
		const r = e.getClientRects()[0];
		return [r.x, r.y, r.x + r.width / 2, r.y + r.height / 2].join(" ");
	})(document.querySelector(%q))`, selector))
	testkit.Must(fmt.Sscan(box, &corner.X, &corner.Y, &middle.X, &middle.Y))
	return corner, middle
}

// Click presses the middle of an element, and so misses one that another covers.
func (p *Page) Click(selector string) {
	p.t.Helper()
	_, middle := p.Find(selector)
	p.ClickAt(middle)
}

// ClickAt presses and releases the mouse.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		p.browser.call(p.t, "Input.dispatchMouseEvent", params{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
}

// Hover moves the mouse.
func (p *Page) Hover(at Point) {
	p.t.Helper()
	p.browser.call(p.t, "Input.dispatchMouseEvent", params{"type": "mouseMoved", "x": at.X, "y": at.Y})
}

// Tap touches the screen with a finger, and waits for the click that follows.
func (p *Page) Tap(at Point) {
	p.t.Helper()
	p.Eval(`void (window.tapped = new Promise((done) => addEventListener("click", done, {once: true})))`)
	p.browser.call(p.t, "Input.dispatchTouchEvent", params{"type": "touchStart", "touchPoints": []params{{"x": at.X, "y": at.Y}}})
	p.browser.call(p.t, "Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}})
	p.Eval("window.tapped")
}

// Type adds text to a field.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.browser.call(p.t, "Input.insertText", params{"text": text})
}
