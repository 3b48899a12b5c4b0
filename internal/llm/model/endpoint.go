package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sashabaranov/go-openai"
)

// Endpoint is a model behind an OpenAI-compatible chat API. It sends the name, the
// prompt and at most a cap on the reply: providers disagree on every other parameter.
// It learns what its server takes, so one goroutine at a time may use it.
type Endpoint struct {
	Name string
	// URL, Key and KeyVariable are those of an API.
	URL, Key, KeyVariable string
	// ReplyTokens caps each reply. With 0 the server's own cap holds, and is
	// raised once it has cut a reply off.
	ReplyTokens int
	Timeout     time.Duration // for one request; 0 is DefaultTimeout
	Notify      func(string)  // if set, hears of waits and doubts

	cap       replyCap
	firstWait time.Duration // shortened by tests
}

// replyCap is what has been learned of a server's cap on replies. None is sent at
// first: most servers then allow all that fits, and refuse a cap that is more.
type replyCap struct {
	cutAt  int // the tokens of the reply that was cut off; 0 until one is
	raised int // what is asked for instead; 0 for nothing
	// renamed says that the server wants max_completion_tokens, as OpenAI's reasoning
	// models do. Others, such as DeepSeek and Ollama, know only max_tokens.
	renamed bool
}

// lower halves a raised cap, and drops it once it would be no gain.
func (c *replyCap) lower() {
	c.raised /= 2
	if c.raised <= c.cutAt {
		c.raised = 0
	}
}

// completion is a reply with its counts.
type completion struct {
	text            string
	tokens, written int // in all, and in the reply
	reason          openai.FinishReason
}

var errCapRefused = errors.New("the server takes no larger cap")

// Ask implements Model.
func (e *Endpoint) Ask(ctx context.Context, prompt string) (string, int, error) {
	c, err := e.complete(ctx, prompt)
	if errors.Is(err, errCapRefused) { // a longer prompt may leave less room
		c, err = e.complete(ctx, prompt)
	}
	canRaise := e.ReplyTokens == 0 && e.cap.cutAt == 0 && c.written < roomyCap
	if err == nil && c.reason == openai.FinishReasonLength && canRaise {
		c, err = e.completeWithRoom(ctx, prompt, c)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return "", c.tokens, context.Cause(ctx)
	case err != nil:
		return "", c.tokens, fmt.Errorf("%s: %w", scrub(e.URL), err)
	case c.reason == openai.FinishReasonLength || c.reason == openai.FinishReasonContentFilter:
		return c.text, c.tokens, ErrCutOff
	}
	return c.text, c.tokens, nil
}

// completeWithRoom asks again for a reply that was cut off, and counts the tokens of both.
func (e *Endpoint) completeWithRoom(ctx context.Context, prompt string, cut completion) (completion, error) {
	e.cap.cutAt, e.cap.raised = max(cut.written, 1), roomyCap
	e.notify("the server cut the reply off after %d tokens; asking for room for a longer one", cut.written)
	c, err := e.complete(ctx, prompt)
	if errors.Is(err, errCapRefused) {
		return cut, nil
	}
	c.tokens += cut.tokens
	return c, err
}

// complete gets one reply, with a cap that the server takes. Refusals cost nothing.
func (e *Endpoint) complete(ctx context.Context, prompt string) (completion, error) {
	for {
		response, err := e.send(ctx, prompt)
		if err == nil {
			return e.read(prompt, response)
		}
		r, refused := readRefusal(err)
		capped := e.ReplyTokens > 0 || e.cap.raised > 0
		wantsNewName := errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated) || mentions(r.text, "max_completion_tokens")
		switch {
		case capped && wantsNewName && !e.cap.renamed:
			e.cap.renamed = true
		case e.cap.raised > 0 && refused && !transient(r.status, r.text):
			e.cap.lower()
			if e.cap.raised == 0 {
				return completion{}, errCapRefused
			}
		default:
			return completion{}, e.describe(err)
		}
	}
}

func (e *Endpoint) send(ctx context.Context, prompt string) (openai.ChatCompletionResponse, error) {
	config := openai.DefaultConfig(e.Key)
	config.BaseURL, config.HTTPClient = e.URL, e.retryingClient()
	request := openai.ChatCompletionRequest{
		Model:    e.Name,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: prompt}},
	}
	limit := cmp.Or(e.ReplyTokens, e.cap.raised)
	if e.cap.renamed {
		request.MaxCompletionTokens = limit
	} else {
		request.MaxTokens = limit //nolint:staticcheck // deprecated by OpenAI, and the only name that others know
	}
	return openai.NewClientWithConfig(config).CreateChatCompletion(ctx, request)
}

func (e *Endpoint) read(prompt string, response openai.ChatCompletionResponse) (completion, error) {
	if len(response.Choices) == 0 {
		return completion{}, errors.New("the response holds no reply")
	}
	usage, choice := response.Usage, response.Choices[0]
	text := cmp.Or(choice.Message.Content, choice.Message.Refusal)
	for _, part := range choice.Message.MultiContent {
		text += part.Text
	}
	c := completion{
		text:    scrub(text),
		tokens:  max(usage.TotalTokens, usage.PromptTokens+usage.CompletionTokens),
		written: cmp.Or(usage.CompletionTokens, Estimate(text)),
		reason:  choice.FinishReason,
	}
	return c, e.checkPromptWasRead(Estimate(prompt), usage.PromptTokens, response.SystemFingerprint == "fp_ollama")
}

// checkPromptWasRead finds silent truncation. Ollama drops the start of a prompt, which
// is the instructions, until the rest fills its context or, in later versions, half of
// it. The only sign is the count of tokens read: it is then that length, give or take
// the few tokens that are always kept.
func (e *Endpoint) checkPromptWasRead(estimate, read int, ollama bool) error {
	const below, above = 1, 3
	if read < contextUnit-below { // unknown, or only what the server had not cached
		return nil
	}
	atLimit := (read+below)%contextUnit <= below+above
	farShort := read < estimate*3/4
	switch {
	case ollama && (atLimit || farShort), atLimit && read < estimate:
		e.notify("the server read only %d tokens of the prompt; raise its context length", read)
		return fmt.Errorf("%w: the server read only %d tokens; raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH)", ErrTooLong, read)
	case farShort: // or its tokens are long, so the reply that has been paid for is kept
		e.notify("the server read only %d tokens of about %d; its context may be too short", read, estimate)
	}
	return nil
}

func (e *Endpoint) notify(format string, args ...any) {
	if e.Notify != nil {
		e.Notify(fmt.Sprintf(format, args...))
	}
}
