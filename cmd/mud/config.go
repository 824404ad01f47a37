package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"
)

// A configFile is a TOML file whose keys are the flags of mud serve. It fills
// in what neither the command line nor the environment has set.
type configFile struct {
	path   string
	text   []byte
	values map[string]any // by flag
	used   []string       // flags that have their values from here
}

// load reads the file that --config or MUD_CONFIG names, if either does.
func (c *configFile) load(command *kong.Context) (err error) {
	for _, flag := range command.Flags() {
		if flag.Name == "config" {
			c.path, _ = command.FlagValue(flag).(string)
			if c.path == "" {
				c.path = os.Getenv("MUD_CONFIG")
			}
		}
	}
	if c.path == "" {
		return nil
	}
	c.text, err = os.ReadFile(c.path)
	if err != nil {
		return fmt.Errorf("cannot read the configuration: %w", err)
	}
	c.text = bytes.TrimPrefix(c.text, []byte("\ufeff"))
	var keys map[string]any
	if err := toml.Unmarshal(c.text, &keys); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return fmt.Errorf("%s:%d: %w", c.path, line, err)
		}
		return fmt.Errorf("%s: %w", c.path, err)
	}
	serve := command.Model.DefaultCmd
	c.values = make(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		name := strings.ReplaceAll(key, "_", "-")
		if name == "config" || !slices.ContainsFunc(serve.Flags, func(f *kong.Flag) bool { return f.Name == name }) {
			return fmt.Errorf("%s: unknown key %q: the keys are the flags of mud serve, in no table", c.lineOf(key), key)
		}
		if _, twice := c.values[name]; twice {
			return fmt.Errorf("%s: %s is set twice, with - and with _", c.lineOf(key), name)
		}
		c.values[name] = keys[key]
	}
	command.AddResolver(kong.ResolverFunc(c.resolve))
	return nil
}

func (c *configFile) resolve(_ *kong.Context, at *kong.Path, flag *kong.Flag) (any, error) {
	value, found := c.values[flag.Name]
	isServe := at.Command != nil && at.Command.Name == "serve"
	if !found || !isServe && flag.Name != "data" && flag.Name != "database" || slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }) {
		return nil, nil
	}
	c.used = append(c.used, flag.Name)
	// As text, a value is held to the same rules as on the command line.
	items, isList := value.([]any)
	if !isList {
		return fmt.Sprint(value), nil
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, ","), nil
}

// blame adds the file and line to an error about a flag that was set here.
func (c *configFile) blame(err error) error {
	if flag := flagInError.FindStringSubmatch(err.Error()); flag != nil && slices.Contains(c.used, flag[1]) {
		return fmt.Errorf("%s: %w", c.lineOf(flag[1]), err)
	}
	return err
}

var flagInError = regexp.MustCompile(`--([a-z-]+)`)

func (c *configFile) lineOf(key string) string {
	name := strings.NewReplacer("-", "[-_]").Replace(regexp.QuoteMeta(key))
	at := regexp.MustCompile(`(?m)^[ \t\["']*` + name + `[ \t"']*[=.\]]`).FindIndex(c.text)
	if at == nil {
		return c.path
	}
	return fmt.Sprintf("%s:%d", c.path, 1+bytes.Count(c.text[:at[0]], []byte("\n")))
}

// forgetEmptyVariables lets MUD_SIZE= mean what it does in a shell: not set.
func forgetEmptyVariables() {
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); value == "" && strings.HasPrefix(name, "MUD_") {
			_ = os.Unsetenv(name) // the name is a valid one
		}
	}
}

// dataFlags say where a server keeps its files, for the commands that look there.
type dataFlags struct {
	Data   string `env:"MUD_DATA" default:"${data}" placeholder:"DIR" help:"The server's data directory (${default})."`
	Config string `env:"MUD_CONFIG" placeholder:"FILE" help:"The server's configuration, to find --data in."`
}
