package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/limits/outage"
	. "bfgp/internal/testkit/modeltest" //nolint:revive // scripts read better bare
)

const key = "sk-test-0123456789"

type script = []http.HandlerFunc

func refuse(code int, kind, message string, headers ...string) http.HandlerFunc {
	return Status(code, fmt.Sprintf(`{"error":{"type":%q,"message":%q}}`, kind, message), headers...)
}

func TestEndpoint(t *testing.T) {
	t.Setenv(KeyVariable, key)
	always := func(step http.HandlerFunc) script { return slices.Repeat(script{step}, 1+maxRetries) }
	within200 := Status(200, "\n\n"+`{"error":{"code":502,"message":"the provider is down"}}`)
	withinChoice := Status(200, `{"choices":[{"message":{"content":"h"},"finish_reason":"error","error":{"code":"server_error","message":"disconnected"}}]}`)
	busy := refuse(503, "", "overloaded")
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
		"reply":              {script: script{Reply("hi")}, reply: "hi"},
		"empty":              {script: script{Reply("")}},
		"parts":              {script: script{Status(200, `{"choices":[{"message":{"content":[{"type":"text","text":"hi"}]}}]}`)}, reply: "hi"},
		"cut off":            {script: script{Finish("h", "content_filter")}, reply: "h", is: ErrCutOff},
		"rate limit":         {script: script{refuse(429, "rate_limit_exceeded", "slow down"), busy, Reply("hi")}, reply: "hi"},
		"always busy":        {script: always(busy), err: "503 Service Unavailable: overloaded", is: outage.Err},
		"daily limit":        {script: script{refuse(429, "", "try tomorrow", "Retry-After", "86400")}, err: "try tomorrow", is: outage.Err},
		"no credit":          {script: script{refuse(429, "insufficient_quota", "check your plan")}, err: "check your plan"},
		"one hang":           {script: script{Hang, Reply("hi")}, reply: "hi"},
		"two hangs":          {script: script{Hang, Hang}, err: "no reply within", is: outage.Err},
		"hang in the body":   {script: script{halfBody, halfBody}, err: "no reply within", is: outage.Err},
		"OpenAI context":     {script: script{Status(400, `{"error":{"message":"no","code":"context_length_exceeded"}}`)}, is: ErrTooLong},
		"OpenAI per minute":  {script: script{refuse(429, "tokens", "Request too large for m")}, is: ErrTooLong},
		"vLLM context":       {script: script{Status(400, `{"object":"error","message":"This model's maximum context length is 9"}`)}, is: ErrTooLong},
		"llama.cpp context":  {script: script{refuse(500, "exceed_context_size_error", "no")}, is: ErrTooLong},
		"key in an error":    {script: script{refuse(401, "", "bad key "+key)}, err: "bad key [key] (the key for this server is read from BFGP_MODEL_KEY)"},
		"key in a page":      {script: script{Status(403, "<p>"+key)}, err: "<p>[key]"},
		"key in a reply":     {script: script{Reply("it is " + key)}, reply: "it is [key]"},
		"redirect":           {script: script{Status(307, "", "Location", "/v1/chat/completions")}, err: "not followed"},
		"web page":           {script: script{Status(200, "<html>")}, err: "not a chat completion"},
		"no choices":         {script: always(Status(200, "{}")), err: "holds no reply", is: outage.Err},
		"408":                {script: script{refuse(408, "", "timed out"), Reply("hi")}, reply: "hi"},
		"error in a 200":     {script: script{within200, withinChoice, Reply("hi")}, reply: "hi"},
		"errors in 200s":     {script: always(within200), err: "502 Bad Gateway: the provider is down", is: outage.Err},
		"errors in choices":  {script: always(withinChoice), err: "disconnected", is: outage.Err},
		"no credit in a 200": {script: script{Status(200, `{"error":{"code":402,"message":"add credit"}}`)}, err: "402 Payment Required: add credit"},
		"too long in a 200":  {script: script{Status(200, `{"error":{"code":400,"message":"maximum context length is 9"}}`)}, is: ErrTooLong},
		"only blanks":        {script: script{Status(200, "\n \n"), Reply("hi")}, reply: "hi"},
		"text in a 200":      {script: always(Status(200, `{"error":"the model crashed"}`)), err: "the model crashed", is: outage.Err},
		"empty error":        {script: script{Status(200, `{"error":"","choices":[{"message":{"content":"hi"}}]}`)}, reply: "hi"},
		"no message":         {script: script{Status(200, `{"choices":[{"finish_reason":"error","error":{"code":502}}]}`), Reply("hi")}, reply: "hi"},
		"code as text":       {script: script{Status(200, `{"error":{"code":"401","message":"who?"}}`)}, err: "401 Unauthorized: who?"},
		"relayed cause":      {script: script{Status(400, `{"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`)}, is: ErrTooLong},
		"relayed key":        {script: script{Status(403, `{"error":{"message":"no","metadata":{"raw":"`+key+`"}}}`)}, err: `no: "[key]"`},
		"finished in error":  {script: script{Finish("", "error"), Reply("hi")}, reply: "hi"},
		"DeepSeek is busy":   {script: always(Finish("h", "insufficient_system_resource")), err: "insufficient_system_resource", is: outage.Err},
		"Gemini context":     {script: script{Status(400, `[{"error":{"code":400,"message":"The input token count (12) exceeds the maximum number of tokens allowed (9)."}}]`)}, is: ErrTooLong},
		"key in a redirect":  {script: script{Status(302, "", "Location", "/login?key="+key)}, err: "key=[key]"},
		"huge":               {script: script{Reply(strings.Repeat("x", maxReplyBytes))}, err: "over the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := Start(t, c.script...)
			e := &Endpoint{Name: "m", URL: server.URL, Key: key, KeyVariable: KeyVariable, firstWait: time.Millisecond}
			if strings.Contains(name, "hang") {
				e.Timeout = time.Second
			}
			reply, _, err := e.Ask(t.Context(), "prompt")
			if reply != c.reply || (err != nil) != (c.err != "" || c.is != nil) ||
				c.is != nil && !errors.Is(err, c.is) || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got %q, %v", reply, err)
			}
			if want := errors.Is(c.is, outage.Err); errors.Is(err, outage.Err) != want {
				t.Errorf("%v: an outage? want %v", err, want)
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
	e := &Endpoint{Name: "m", URL: server.URL, Key: key}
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

// counted is a reply with a server's name and counts.
func counted(text, reason, fingerprint string, read, written int) http.HandlerFunc {
	return Status(200, fmt.Sprintf(`{"system_fingerprint":%q,"choices":[{"message":{"content":%q},"finish_reason":%q}],
		"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`, fingerprint, text, reason, read, written))
}

func TestSilentTruncation(t *testing.T) {
	for _, c := range []struct {
		fingerprint    string
		estimate, read int
		truncated      bool
	}{
		{"fp_ollama", 4200, 4096, true},
		{"fp_ollama", 3900, 4096, true}, // the estimate is too low
		{"fp_ollama", 2100, 1026, true}, // half of the context
		{"fp_ollama", 5100, 2502, true}, // half of an odd one
		{"", 4500, 4096, true},          // behind a proxy
		{"fp_ollama", 4200, 4000, false},
		{"fp_ollama", 4200, 5, false}, // the rest was cached
		{"", 3900, 4096, false},
		{"", 4200, 3000, false},
	} {
		e := &Endpoint{URL: Start(t, counted("hi", "stop", c.fingerprint, c.read, 7)).URL}
		_, tokens, err := e.Ask(t.Context(), strings.Repeat("word", c.estimate))
		if errors.Is(err, ErrTooLong) != c.truncated || (err != nil) != c.truncated || tokens != c.read+7 {
			t.Errorf("%+v: %d tokens, %v", c, tokens, err)
		}
	}
}

func TestReplyCap(t *testing.T) {
	cut, whole := counted("h", "length", "", 0, 4096), counted("hi", "stop", "", 0, 5000)
	tooHigh := refuse(400, "", "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]")
	noRoom := refuse(400, "", "This model's maximum context length is 9")
	rename := refuse(400, "", "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
	for name, c := range map[string]struct {
		endpoint Endpoint
		script   script
		// Of two prompts: each request's max_tokens/max_completion_tokens, and each reply with its tokens.
		caps, replies string
	}{
		"not needed":   {Endpoint{}, script{whole, whole}, "0/0 0/0", "hi 5000 hi 5000"},
		"raised":       {Endpoint{}, script{cut, whole, whole}, "0/0 32768/0 32768/0", "hi 9096 hi 5000"},
		"raised once":  {Endpoint{}, script{cut, cut, cut}, "0/0 32768/0 32768/0", "h 8192 h 4096"},
		"halved":       {Endpoint{}, script{cut, tooHigh, tooHigh, whole, whole}, "0/0 32768/0 16384/0 8192/0 8192/0", "hi 9096 hi 5000"},
		"at its limit": {Endpoint{}, script{cut, tooHigh, tooHigh, tooHigh, cut}, "0/0 32768/0 16384/0 8192/0 0/0", "h 4096 h 4096"},
		"dropped":      {Endpoint{}, script{cut, whole, noRoom, noRoom, noRoom, whole}, "0/0 32768/0 32768/0 16384/0 8192/0 0/0", "hi 9096 hi 5000"},
		"renamed":      {Endpoint{}, script{cut, rename, whole, whole}, "0/0 32768/0 0/32768 0/32768", "hi 9096 hi 5000"},
		"runaway":      {Endpoint{}, script{counted("h", "length", "", 0, 40000), whole}, "0/0 0/0", "h 40000 hi 5000"},
		"given":        {Endpoint{ReplyTokens: 99}, script{cut, rename, whole}, "99/0 99/0 0/99", "h 4096 hi 5000"},
		"known model":  {Endpoint{Name: "gpt-5", ReplyTokens: 99}, script{whole, whole}, "0/99 0/99", "hi 5000 hi 5000"},
	} {
		server := Start(t, c.script...)
		c.endpoint.URL = server.URL
		var caps, replies []string
		for range 2 {
			reply, tokens, err := c.endpoint.Ask(t.Context(), "prompt")
			if errors.Is(err, ErrCutOff) != (reply == "h") {
				t.Errorf("%s: %q, %v", name, reply, err)
			}
			replies = append(replies, fmt.Sprint(reply, " ", tokens))
		}
		for _, r := range server.Requests() {
			caps = append(caps, fmt.Sprint(r.MaxTokens, "/", r.MaxCompletionTokens))
		}
		if strings.Join(caps, " ") != c.caps || strings.Join(replies, " ") != c.replies {
			t.Errorf("%s: sent %v, and got %v", name, caps, replies)
		}
	}
}
