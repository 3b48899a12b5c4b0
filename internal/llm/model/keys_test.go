package model

import (
	"os"
	"slices"
	"testing"
)

// No request is sent here: only the choice of address and key is looked at.
func TestEachKeyGoesToItsOwnServer(t *testing.T) {
	const gateway, other = "https://gateway.test/v1", "http://other.test/v1"
	type variables = map[string]string
	for name, c := range map[string]struct {
		set      variables
		flag     string
		url, key string // both empty for an error
	}{
		"OpenAI":               {variables{OpenAIKeyVariable: "theirs\n", KeyVariable: "ours"}, "", openAIURL, "theirs"},
		"OpenAI, no key":       {variables{KeyVariable: "ours"}, "", "", ""},
		"gateway":              {variables{OpenAIKeyVariable: "theirs", OpenAIURLVariable: gateway + "/"}, "", gateway, "theirs"},
		"gateway, no key":      {variables{OpenAIURLVariable: gateway}, "", gateway, ""},
		"empty gateway":        {variables{OpenAIKeyVariable: "theirs", OpenAIURLVariable: ""}, "", "", ""},
		"flag":                 {variables{OpenAIKeyVariable: "theirs", KeyVariable: "ours"}, other + "/chat/completions", other, "ours"},
		"flag, no key":         {variables{OpenAIKeyVariable: "theirs"}, other, other, ""},
		"flag for OpenAI":      {variables{OpenAIKeyVariable: "theirs"}, openAIURL + "/", openAIURL, "theirs"},
		"flag for plain http":  {variables{OpenAIKeyVariable: "theirs"}, "http://api.openai.com/v1", "http://api.openai.com/v1", ""},
		"flag for the gateway": {variables{OpenAIKeyVariable: "theirs", OpenAIURLVariable: gateway}, gateway, gateway, "theirs"},
		"flag past a gateway":  {variables{OpenAIKeyVariable: "theirs", OpenAIURLVariable: gateway}, openAIURL, openAIURL, ""},
		"no scheme":            {nil, "localhost:11434", "", ""},
		"another scheme":       {nil, "ftp://other.test", "", ""},
		"password":             {nil, "https://me:pw@other.test", "", ""},
		"query":                {nil, "https://other.test?key=k", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{OpenAIKeyVariable, OpenAIURLVariable, KeyVariable} {
				value, set := c.set[variable]
				t.Setenv(variable, value)
				if !set {
					_ = os.Unsetenv(variable)
				}
			}
			server, err := DefaultAPI()
			if c.flag != "" {
				server, err = APIAt(c.flag)
			}
			if server.URL != c.url || server.Key != c.key || (err != nil) != (c.url == "") {
				t.Errorf("got %+v, %v", server, err)
			}
		})
	}
}

func TestWithoutKeys(t *testing.T) {
	got := WithoutKeys([]string{"OPENAI_API_KEY=a", "PATH=/bin", "BFGP_MODEL_KEY=b"})
	if !slices.Equal(got, []string{"PATH=/bin"}) {
		t.Errorf("got %v", got)
	}
}
