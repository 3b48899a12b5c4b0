package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	// maxRetries doubles a wait of one second until a limit per minute has passed.
	maxRetries = 6
	// maxWait is the longest Retry-After obeyed. A longer one is a daily limit,
	// better reported than slept through.
	maxWait = 10 * time.Minute
)

// retryingClient serves one request, whose failures it counts.
func (e *Endpoint) retryingClient() *http.Client {
	c := retryablehttp.NewClient()
	c.Logger = nil
	c.RetryMax, c.RetryWaitMin = maxRetries, cmp.Or(e.firstWait, time.Second)
	c.HTTPClient.Timeout = cmp.Or(e.Timeout, DefaultTimeout)
	c.ErrorHandler = func(response *http.Response, err error, _ int) (*http.Response, error) {
		if err != nil {
			return nil, err
		}
		return response, nil // its body says what went wrong
	}
	c.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
		wait, cause := backoff(least, most, attempt, response), "no reply"
		if response != nil {
			cause = fmt.Sprint("status ", response.StatusCode)
		}
		e.notify("%s from the model's server; trying again in %v", cause, wait.Round(time.Millisecond))
		return wait
	}
	lost := 0
	c.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		body := ""
		if err == nil {
			body, err = buffer(response)
		}
		retry, _ := retryablehttp.DefaultRetryPolicy(ctx, response, err)
		if err != nil {
			// One more try only: a wrong address stays wrong, and a hang is long.
			lost++
			return retry && lost == 1 && !errors.Is(err, errHuge), err
		}
		return retry && !tooLong(response.StatusCode, body) && !mentions(body, "insufficient_quota") &&
			backoff(0, 0, 0, response) <= maxWait, nil
	}
	// The prompt and the key go to the address that the user named, and no other.
	c.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := c.StandardClient()
	client.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		return fmt.Errorf("the server redirects to %s, which is not followed", next.URL.Redacted())
	}
	return client
}

// backoff obeys Retry-After with any status; the library does so only with 429 and 503.
func backoff(least, most time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		response = &http.Response{StatusCode: http.StatusTooManyRequests, Header: response.Header}
	}
	return retryablehttp.DefaultBackoff(least, most, attempt, response)
}

var errHuge = fmt.Errorf("the reply is over the limit of %d MiB", maxReplyBytes>>20)

// buffer reads a body and leaves it to be read again.
func buffer(response *http.Response) (string, error) {
	defer response.Body.Close()
	body, err := readReply(response.Body)
	response.Body = io.NopCloser(bytes.NewReader(body))
	return string(body), err
}

func readReply(r io.Reader) ([]byte, error) {
	reply, err := io.ReadAll(io.LimitReader(r, maxReplyBytes+1))
	if len(reply) > maxReplyBytes {
		return nil, errHuge
	}
	return reply, err
}
