package main

import (
	"bytes"
	"cmp"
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

// A configFile is a TOML file whose keys are the flags of mud serve. It supplies the flags that neither the command
// line nor the environment has set.
type configFile struct {
	path string
	text []byte
	// values maps the name of a flag to its value in the file.
	values map[string]any
	// usedFlags lists the flags that have taken their values from the file.
	usedFlags []string
}

// load reads the file that --config or MUD_CONFIG names, if there is one, and has kong look up flags in it.
func (c *configFile) load(command *kong.Context) error {
	c.path = configPath(command)
	if c.path == "" {
		return nil
	}
	table, err := c.read()
	if err != nil {
		return err
	}
	serveFlags := command.Model.DefaultCmd.Flags
	c.values = make(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name := strings.ReplaceAll(key, "_", "-")
		isServeFlag := slices.ContainsFunc(serveFlags, func(f *kong.Flag) bool { return f.Name == name })
		if !isServeFlag || name == "config" {
			return fmt.Errorf("%s: unknown key %q: the keys are the flags of mud serve, in no table", c.locationOf(key), key)
		}
		if _, isSet := c.values[name]; isSet {
			return fmt.Errorf("%s: %s is set twice, with - and with _", c.locationOf(key), name)
		}
		c.values[name] = table[key]
	}
	command.AddResolver(kong.ResolverFunc(c.resolve))
	return nil
}

// configPath returns "" if no file is named, or if the subcommand has no --config flag.
func configPath(command *kong.Context) (path string) {
	for _, flag := range command.Flags() {
		if flag.Name == "config" {
			given, _ := command.FlagValue(flag).(string)
			path = cmp.Or(given, os.Getenv("MUD_CONFIG"))
		}
	}
	return path
}

func (c *configFile) read() (map[string]any, error) {
	const byteOrderMark = "\ufeff"
	text, err := os.ReadFile(c.path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w", err)
	}
	c.text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	var table map[string]any
	err = toml.Unmarshal(c.text, &table)
	if syntaxErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntaxErr.Position()
		return nil, fmt.Errorf("%s:%d: %w", c.path, line, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.path, err)
	}
	return table, nil
}

// resolve gives kong the value of a flag that is not on the command line, or nil if the file does not decide it.
func (c *configFile) resolve(_ *kong.Context, parent *kong.Path, flag *kong.Flag) (any, error) {
	value, isInFile := c.values[flag.Name]
	isServe := parent.Command != nil && parent.Command.Name == "serve"
	// The other subcommands use the file only to find the server's data.
	appliesHere := isServe || flag.Name == "data" || flag.Name == "database"
	isInEnvironment := slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" })
	if !isInFile || !appliesHere || isInEnvironment {
		return nil, nil
	}
	c.usedFlags = append(c.usedFlags, flag.Name)
	return flagText(value), nil
}

// flagText writes a TOML value as it would be typed on the command line, so that the same rules check both.
func flagText(value any) string {
	items, isList := value.([]any)
	if !isList {
		return fmt.Sprint(value)
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, ",")
}

var flagPattern = regexp.MustCompile(`--([a-z-]+)`)

// addLocation adds the file and the line to an error, if the first flag that the error names was set in the file.
func (c *configFile) addLocation(err error) error {
	match := flagPattern.FindStringSubmatch(err.Error())
	if match == nil || !slices.Contains(c.usedFlags, match[1]) {
		return err
	}
	return fmt.Errorf("%s: %w", c.locationOf(match[1]), err)
}

// locationOf returns FILE:LINE for a key, or only FILE if it cannot find the key in the text.
func (c *configFile) locationOf(key string) string {
	keyPattern := strings.NewReplacer("-", "[-_]").Replace(regexp.QuoteMeta(key))
	match := regexp.MustCompile(`(?m)^[ \t\["']*` + keyPattern + `[ \t"']*[=.\]]`).FindIndex(c.text)
	if match == nil {
		return c.path
	}
	line := 1 + bytes.Count(c.text[:match[0]], []byte("\n"))
	return fmt.Sprintf("%s:%d", c.path, line)
}
