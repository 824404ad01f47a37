package server

import (
	"os"
	"reflect"
	"testing"

	"github.com/alecthomas/kong"
)

func TestDefaultConfigIsTheFlagsDefaultsWhateverTheEnvironment(t *testing.T) {
	var want Config
	parser := kong.Must(&want, kong.Vars{"data": ""})
	var variables []string
	for _, flag := range parser.Model.Flags {
		variables = append(variables, flag.Envs...)
	}
	for _, name := range variables {
		// Setenv makes the test restore the variable when it ends.
		t.Setenv(name, "")
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := parser.Parse(nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range variables {
		t.Setenv(name, "9")
	}
	if got := DefaultConfig(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
