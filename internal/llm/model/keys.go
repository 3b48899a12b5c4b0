package model

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
)

// The variables of the environment. The first two are those of OpenAI's own SDK.
const (
	OpenAIKeyVariable = "OPENAI_API_KEY"
	OpenAIURLVariable = "OPENAI_BASE_URL"
	KeyVariable       = "BFGP_MODEL_KEY" // for a server that the user names otherwise
)

const openAIURL = "https://api.openai.com/v1"

// API is the address of a server, with the key that belongs there.
type API struct {
	URL         string // the base, as in http://localhost:11434/v1
	Key         string // may be empty
	KeyVariable string // where the key is read from, for messages
}

// DefaultAPI is the one that OpenAI's SDK would ask.
func DefaultAPI() (API, error) {
	key := variable(OpenAIKeyVariable)
	address, redirected := os.LookupEnv(OpenAIURLVariable)
	if !redirected {
		if key == "" {
			return API{}, errors.New("--model needs a key in " + OpenAIKeyVariable + ", or --model-url for a server of your own")
		}
		address = openAIURL
	}
	// An empty variable is an error too: it was meant to name a gateway, and the key is that gateway's.
	base, err := baseURL(address)
	if err != nil {
		return API{}, fmt.Errorf("%s: %w", OpenAIURLVariable, err)
	}
	return API{base, key, OpenAIKeyVariable}, nil
}

// APIAt is the server at an address. It gets OpenAI's key only if it is the default server.
func APIAt(address string) (API, error) {
	base, err := baseURL(address)
	if err != nil {
		return API{}, err
	}
	key := variable(KeyVariable)
	standard, err := DefaultAPI()
	if key == "" && err == nil && standard.URL == base {
		return standard, nil
	}
	return API{base, key, KeyVariable}, nil
}

// baseURL checks an address without repeating it, as it may hold a secret.
func baseURL(address string) (string, error) {
	address = strings.TrimSpace(address)
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("want a URL such as http://localhost:11434/v1")
	}
	if u.User != nil || u.RawQuery != "" {
		return "", errors.New("the URL cannot have a password or a query; a key goes in the environment")
	}
	return strings.TrimSuffix(strings.TrimRight(address, "/"), "/chat/completions"), nil
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// WithoutKeys is an environment for a program that asks no model.
func WithoutKeys(environment []string) []string {
	return slices.DeleteFunc(slices.Clone(environment), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.EqualFold(name, OpenAIKeyVariable) || strings.EqualFold(name, KeyVariable)
	})
}

// hideKeys replaces the environment's keys in a text, unless they are shorter than least.
func hideKeys(text string, least int) string {
	keys := []string{variable(OpenAIKeyVariable), variable(KeyVariable)}
	slices.SortFunc(keys, func(a, b string) int { return len(b) - len(a) }) // one may hold the other
	for _, key := range keys {
		if len(key) >= least {
			text = strings.ReplaceAll(text, key, "[key]")
		}
	}
	return text
}

// scrub hides the keys in a reply.
func scrub(reply string) string { return hideKeys(reply, shortestKey) }

// quote makes someone else's message fit for an error.
func quote(message string) string {
	message = strings.Join(strings.Fields(hideKeys(message, 1)), " ")
	if len(message) > maxQuoted {
		message = strings.ToValidUTF8(message[:maxQuoted], "") + "…"
	}
	return message
}
