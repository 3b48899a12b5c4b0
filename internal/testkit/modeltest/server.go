// Package modeltest is a scripted OpenAI-compatible server on loopback, for tests.
package modeltest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Tokens is what the server says that each exchange cost.
const Tokens = 150

// Server answers the nth request with the nth step of its script.
type Server struct {
	URL string // the API's base

	mu       sync.Mutex
	requests []Request
}

// Request is what a client sent.
type Request struct {
	Messages            []struct{ Content string }
	MaxTokens           int    `json:"max_tokens"`
	MaxCompletionTokens int    `json:"max_completion_tokens"`
	Authorization       string `json:"-"` // the header
}

// Start serves a script until the test ends. A request beyond it fails the test.
func Start(t testing.TB, script ...http.HandlerFunc) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := Request{Authorization: r.Header.Get("Authorization")}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil || r.URL.Path != "/v1/chat/completions" {
			t.Errorf("bad request to %s: %v", r.URL, err)
			return
		}
		s.mu.Lock()
		n := len(s.requests)
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		if n >= len(script) {
			t.Errorf("request %d is beyond the script", n+1)
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		script[n](w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Requests lists the requests received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Prompts lists their prompts.
func (s *Server) Prompts() (prompts []string) {
	for _, request := range s.Requests() {
		prompts = append(prompts, request.Messages[0].Content)
	}
	return prompts
}

// Reply is a complete reply.
func Reply(text string) http.HandlerFunc { return Finish(text, "stop") }

// Finish is a reply that ended for the given reason.
func Finish(text, reason string) http.HandlerFunc {
	content, _ := json.Marshal(text)
	return Status(http.StatusOK, fmt.Sprintf(
		`{"choices":[{"message":{"role":"assistant","content":%s},"finish_reason":%q}],"usage":{"total_tokens":%d}}`,
		content, reason, Tokens))
}

// Status is any response. Headers are names and values in turn.
func Status(code int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(code)
		fmt.Fprint(w, body)
	}
}

// Hang says nothing until the client goes away.
func Hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
