package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	. "bfgp/internal/testkit/modeltest" //nolint:revive // scripts read better bare
)

const key = "sk-test-0123456789"

func refusal(code int, kind, message string, headers ...string) http.HandlerFunc {
	return Status(code, fmt.Sprintf(`{"error":{"type":%q,"message":%q}}`, kind, message), headers...)
}

func TestEndpoint(t *testing.T) {
	type script = []http.HandlerFunc
	busy := refusal(503, "", "overloaded")
	halfBody := func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `{"choices":`)
		w.(http.Flusher).Flush()
		Hang(w, r)
	}
	for name, c := range map[string]struct {
		script     script
		reply, err string
		is         error
	}{
		"reply":             {script: script{Reply("hi")}, reply: "hi"},
		"empty":             {script: script{Reply("")}},
		"parts":             {script: script{Status(200, `{"choices":[{"message":{"content":[{"type":"text","text":"hi"}]}}]}`)}, reply: "hi"},
		"cut off":           {script: script{Finish("h", "length")}, reply: "h", is: ErrCutOff},
		"rate limit":        {script: script{refusal(429, "rate_limit_exceeded", "slow down"), busy, Reply("hi")}, reply: "hi"},
		"always busy":       {script: script{busy, busy, busy, busy, busy, busy, busy}, err: "503 Service Unavailable: overloaded"},
		"daily limit":       {script: script{refusal(429, "", "try tomorrow", "Retry-After", "86400")}, err: "try tomorrow"},
		"no credit":         {script: script{refusal(429, "insufficient_quota", "check your plan")}, err: "check your plan"},
		"one hang":          {script: script{Hang, Reply("hi")}, reply: "hi"},
		"two hangs":         {script: script{Hang, Hang}, err: "no reply within"},
		"hang in the body":  {script: script{halfBody, halfBody}, err: "no reply within"},
		"OpenAI context":    {script: script{Status(400, `{"error":{"message":"no","code":"context_length_exceeded"}}`)}, is: ErrTooLong},
		"OpenAI per minute": {script: script{refusal(429, "tokens", "Request too large for m")}, is: ErrTooLong},
		"vLLM context":      {script: script{Status(400, `{"object":"error","message":"This model's maximum context length is 9"}`)}, is: ErrTooLong},
		"llama.cpp context": {script: script{refusal(500, "exceed_context_size_error", "no")}, is: ErrTooLong},
		"key in an error":   {script: script{refusal(401, "", "bad key "+key)}, err: "bad key [key] (check OPENAI_API_KEY)"},
		"key in a page":     {script: script{Status(403, "<p>"+key)}, err: "<p>[key]"},
		"key in a reply":    {script: script{Reply("it is " + key)}, reply: "it is [key]"},
		"redirect":          {script: script{Status(307, "", "Location", "/v1/chat/completions")}, err: "not followed"},
		"web page":          {script: script{Status(200, "<html>")}, err: "not a chat completion"},
		"no choices":        {script: script{Status(200, "{}")}, err: "holds no reply"},
		"huge":              {script: script{Reply(strings.Repeat("x", maxReplyBytes))}, err: "over the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := Start(t, c.script...)
			e := &Endpoint{Name: "m", URL: server.URL + "/", Key: key, firstWait: time.Millisecond}
			if strings.Contains(name, "hang") {
				e.Timeout = time.Second
			}
			reply, _, err := e.Ask(t.Context(), "prompt")
			if reply != c.reply || (err != nil) != (c.err != "" || c.is != nil) ||
				c.is != nil && !errors.Is(err, c.is) || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got %q, %v", reply, err)
			}
			if got := len(server.Prompts()); got != len(c.script) {
				t.Errorf("%d requests, want %d", got, len(c.script))
			}
		})
	}
}

func TestEndpointSendsKeyAndCountsTokens(t *testing.T) {
	server := Start(t, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); got != "Bearer "+key {
			t.Errorf("Authorization is %q", got)
		}
		Reply("hi")(w, r)
	})
	e := &Endpoint{Name: "m", URL: server.URL + "/chat/completions", Key: key}
	if _, tokens, err := e.Ask(t.Context(), "prompt"); tokens != Tokens || err != nil {
		t.Errorf("got %d tokens, %v", tokens, err)
	}
}

func TestRetryAfterIsObeyedUntilCancelled(t *testing.T) {
	for _, status := range []int{429, 500, 503, 529} {
		stopped := errors.New("stopped")
		ctx, cancel := context.WithCancelCause(t.Context())
		notice := ""
		e := &Endpoint{Name: "m", URL: Start(t, Status(status, "", "Retry-After", "90")).URL}
		e.Notify = func(message string) { notice = message; cancel(stopped) }
		if _, _, err := e.Ask(ctx, "prompt"); !errors.Is(err, stopped) || !strings.HasSuffix(notice, "in 1m30s") {
			t.Errorf("status %d: %q, %v", status, notice, err)
		}
		cancel(nil)
	}
}

func TestSilentTruncationIsReported(t *testing.T) {
	notice := ""
	server := Start(t, Status(200, `{"choices":[{"message":{"content":"hi"}}],"usage":{"prompt_tokens":2048}}`))
	e := &Endpoint{Name: "m", URL: server.URL, Notify: func(message string) { notice = message }}
	if _, _, err := e.Ask(t.Context(), strings.Repeat("word ", 5000)); err != nil || !strings.Contains(notice, "only 2048 tokens") {
		t.Errorf("got %q, %v", notice, err)
	}
}

func TestCheckURL(t *testing.T) {
	for text, ok := range map[string]bool{
		"http://localhost:11434/v1": true, "https://example.com": true,
		"localhost:11434": false, "ftp://example.com": false, "https://me:pw@example.com": false, "https://example.com?key=k": false,
	} {
		if err := CheckURL(text); (err == nil) != ok {
			t.Errorf("%s: %v", text, err)
		}
	}
}
