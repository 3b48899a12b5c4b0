package model

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sashabaranov/go-openai"

	"bfgp/internal/limits/outage"
)

// refusal is a server's answer with a status that says no.
type refusal struct {
	status  int
	message string // fit to be shown
	text    string // all that it said, for recognizing the cause
}

// readRefusal finds the server's words in an error of the client library.
func readRefusal(err error) (refusal, bool) {
	if other, ok := errors.AsType[*openai.RequestError](err); ok {
		return refusal{other.HTTPStatusCode, quote(string(other.Body)), string(other.Body)}, true
	}
	if api, ok := errors.AsType[*openai.APIError](err); ok {
		return refusal{api.HTTPStatusCode, quote(api.Message), fmt.Sprint(api.Message, " ", api.Type, " ", api.Code)}, true
	}
	return refusal{}, false
}

// describe rebuilds an error from its text, so that nothing it wraps holds the key.
func (e *Endpoint) describe(err error) error {
	if r, refused := readRefusal(err); refused {
		return e.describeRefusal(r)
	}
	network, ok := errors.AsType[*url.Error](err)
	if !ok {
		return errors.New("the response is not a chat completion: " + quote(err.Error()))
	}
	message := quote(network.Err.Error())
	if network.Timeout() {
		message = fmt.Sprint("no reply within ", cmp.Or(e.Timeout, DefaultTimeout))
	}
	if unreachable(err) {
		return outage.Mark(errors.New(message))
	}
	return errors.New(message)
}

func (e *Endpoint) describeRefusal(r refusal) error {
	if tooLong(r.status, r.text) {
		return fmt.Errorf("%w: %s", ErrTooLong, r.message)
	}
	err := fmt.Errorf("%d %s: %s", r.status, http.StatusText(r.status), r.message)
	switch {
	case transient(r.status, r.text):
		return outage.Mark(err)
	case r.status == http.StatusUnauthorized:
		return fmt.Errorf("%w (the key for this server is read from %s)", err, e.KeyVariable)
	case r.status == http.StatusNotFound:
		return fmt.Errorf("%w (check the model's name, and that the URL ends in the API's base, often /v1)", err)
	}
	return err
}

// exposeFailure gives a failure that came with status 200 the status and the body of
// any other. OpenRouter sends its status and then blanks while the model works, and an
// error beside or within the choices. DeepSeek has finish reasons for an interrupted reply.
func exposeFailure(response *http.Response, body []byte) {
	var completion struct {
		Error   *serverError
		Choices []struct {
			Error  *serverError
			Reason string `json:"finish_reason"`
		}
	}
	if !blank(string(body)) && json.Unmarshal(body, &completion) != nil {
		return
	}
	failure := completion.Error
	if failure != nil && failure.Message == "" && len(completion.Choices) > 0 { // an empty field beside a reply
		failure = nil
	}
	for _, choice := range completion.Choices {
		failure = cmp.Or(failure, choice.Error)
		interrupted := slices.Contains([]string{"error", "insufficient_system_resource", "aborted"}, choice.Reason)
		if failure == nil && interrupted {
			failure = &serverError{Message: "the reply was interrupted: " + choice.Reason}
		}
	}
	hidden := response.StatusCode == http.StatusOK
	if failure == nil && hidden && len(completion.Choices) == 0 {
		failure = &serverError{Message: "the response holds no reply: " + string(body)}
	}
	if failure == nil {
		return
	}
	if hidden {
		response.StatusCode = failure.status()
	}
	body, _ = json.Marshal(openai.ErrorResponse{Error: (*openai.APIError)(failure)}) // it has just come from JSON
	response.Body = io.NopCloser(bytes.NewReader(body))
}

// serverError is an "error" in any shape. The client library reads only OpenAI's.
type serverError openai.APIError

func (s *serverError) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*openai.APIError)(s)) != nil {
		s.Message = string(data) // an object with no message, unless it is a bare text
		_ = json.Unmarshal(data, &s.Message)
		return nil
	}
	// OpenRouter's message may be only "Provider returned error", with the provider's words here.
	var relayed struct{ Metadata struct{ Raw json.RawMessage } }
	if json.Unmarshal(data, &relayed) == nil && relayed.Metadata.Raw != nil {
		s.Message += ": " + string(relayed.Metadata.Raw)
	}
	return nil
}

// status is the one that the error's code names, and otherwise that of a failed provider.
func (s *serverError) status() int {
	status, _ := strconv.Atoi(fmt.Sprint(s.Code))
	if status < http.StatusBadRequest || http.StatusText(status) == "" {
		return http.StatusBadGateway
	}
	return status
}

// transient reports whether the same request may be granted later.
func transient(status int, text string) bool {
	busy := status == http.StatusRequestTimeout || status == http.StatusTooManyRequests
	broken := status >= http.StatusInternalServerError && status != http.StatusNotImplemented
	return (busy || broken) && !tooLong(status, text) && !mentions(text, "insufficient_quota")
}

// unreachable reports whether a request that got no answer may get one later.
func unreachable(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return !untrusted && !errors.Is(err, http.ErrSchemeMismatch) && !errors.Is(err, errHuge) && !errors.Is(err, errRedirect)
}

// tooLong recognizes a refused length. There is no common code for it, and the
// status may be 400, 413, 429 (over the tokens a minute) or 500 (llama.cpp).
func tooLong(status int, text string) bool {
	gemini := mentions(text, "input token count") && mentions(text, "exceeds the maximum")
	return status == http.StatusRequestEntityTooLarge || gemini || mentions(text,
		"context_length_exceeded", "request too large", // OpenAI
		"maximum context length", "maximum model length", // vLLM, DeepSeek, OpenRouter
		"exceed_context_size_error", "context window", // llama.cpp
		"longer than the context length", // Ollama, when it cannot truncate
		"prompt is too long")             // Anthropic
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
