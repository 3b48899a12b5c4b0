package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"
)

// Endpoint is a model behind an OpenAI-compatible chat API. It sends only the
// name and the prompt: providers disagree on every other parameter.
type Endpoint struct {
	Name    string
	URL     string // the base, as in http://localhost:11434/v1; empty for OpenAI
	Key     string
	Timeout time.Duration // for one request; 0 is DefaultTimeout
	Notify  func(string)  // if set, hears of waits and doubts

	firstWait time.Duration // shortened by tests
}

// CheckURL reports why a text cannot be an Endpoint's URL, without repeating it.
func CheckURL(text string) error {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("want a URL such as http://localhost:11434/v1")
	}
	if u.User != nil || u.RawQuery != "" {
		return errors.New("the URL cannot have a password or a query; put the key in OPENAI_API_KEY")
	}
	return nil
}

// Ask implements Model.
func (e *Endpoint) Ask(ctx context.Context, prompt string) (string, int, error) {
	config := openai.DefaultConfig(e.Key)
	if e.URL != "" {
		config.BaseURL = strings.TrimSuffix(strings.TrimRight(e.URL, "/"), "/chat/completions")
	}
	config.HTTPClient = e.retryingClient()
	response, err := openai.NewClientWithConfig(config).CreateChatCompletion(ctx, openai.ChatCompletionRequest{
		Model:    e.Name,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: prompt}},
	})
	if ctx.Err() != nil && err != nil {
		return "", 0, context.Cause(ctx)
	}
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w", config.BaseURL, e.describe(err))
	}
	if len(response.Choices) == 0 {
		return "", 0, fmt.Errorf("%s: the response holds no reply", config.BaseURL)
	}
	usage, choice := response.Usage, response.Choices[0]
	// Ollama drops what does not fit its context, and says nothing.
	if usage.PromptTokens >= 2000 && usage.PromptTokens < Estimate(prompt)*3/4 {
		e.notify("the server read only %d tokens of about %d; raise its context length", usage.PromptTokens, Estimate(prompt))
	}
	if choice.FinishReason == openai.FinishReasonLength || choice.FinishReason == openai.FinishReasonContentFilter {
		err = ErrCutOff
	}
	reply := cmp.Or(choice.Message.Content, choice.Message.Refusal)
	for _, part := range choice.Message.MultiContent {
		reply += part.Text
	}
	return secret(e.Key).scrub(reply), max(usage.TotalTokens, usage.PromptTokens+usage.CompletionTokens), err
}

func (e *Endpoint) notify(format string, args ...any) {
	if e.Notify != nil {
		e.Notify(fmt.Sprintf(format, args...))
	}
}

// describe rebuilds an error from its text, so that nothing it wraps holds the key.
func (e *Endpoint) describe(err error) error {
	status, message, detail := 0, err.Error(), ""
	if other, ok := errors.AsType[*openai.RequestError](err); ok {
		status, message = other.HTTPStatusCode, string(other.Body)
	} else if api, ok := errors.AsType[*openai.APIError](err); ok {
		status, message, detail = api.HTTPStatusCode, api.Message, fmt.Sprint(api.Type, " ", api.Code)
	} else if network, ok := errors.AsType[*url.Error](err); !ok {
		message = "the response is not a chat completion: " + message
	} else if network.Timeout() {
		message = fmt.Sprint("no reply within ", cmp.Or(e.Timeout, DefaultTimeout))
	} else {
		message = errors.Unwrap(network).Error()
	}
	quoted := secret(e.Key).quote(message)
	switch {
	case status == 0:
		return errors.New(quoted)
	case tooLong(status, message+" "+detail):
		return fmt.Errorf("%w: %s", ErrTooLong, quoted)
	case status == http.StatusUnauthorized:
		quoted += " (check OPENAI_API_KEY)"
	case status == http.StatusNotFound:
		quoted += " (check the model's name, and that the URL ends in the API's base, often /v1)"
	}
	return fmt.Errorf("%d %s: %s", status, http.StatusText(status), quoted)
}

// tooLong recognises a refused length. There is no common code for it, and the
// status may be 400, 413, 429 (over the tokens a minute) or 500 (llama.cpp).
func tooLong(status int, body string) bool {
	return status == http.StatusRequestEntityTooLarge || mentions(body,
		"context_length_exceeded", "request too large", // OpenAI
		"maximum context length", "maximum model length", // vLLM
		"exceed_context_size_error", "context window", // llama.cpp
		"prompt is too long") // Anthropic
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}
