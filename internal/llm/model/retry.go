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
		var body []byte
		if err == nil {
			body, err = buffer(response)
		}
		if err != nil {
			// One more try only: a wrong address stays wrong, and a hang is long.
			lost++
			return lost == 1 && ctx.Err() == nil && unreachable(err), err
		}
		exposeFailure(response, body)
		soon := backoff(0, 0, 0, response) <= maxWait
		return soon && transient(response.StatusCode, string(body)), nil
	}
	// The prompt and the key go to the address that the user named, and no other.
	c.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := c.StandardClient()
	client.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		return fmt.Errorf("%w: %s", errRedirect, next.URL.Redacted())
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

var (
	errHuge     = fmt.Errorf("the reply is over the limit of %d MiB", maxReplyBytes>>20)
	errRedirect = errors.New("the server's redirect is not followed")
)

// buffer reads a body and leaves it to be read again.
func buffer(response *http.Response) ([]byte, error) {
	defer response.Body.Close()
	body, err := readReply(response.Body)
	response.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

func readReply(r io.Reader) ([]byte, error) {
	reply, err := io.ReadAll(io.LimitReader(r, maxReplyBytes+1))
	if len(reply) > maxReplyBytes {
		return nil, errHuge
	}
	return reply, err
}
