package server

import "github.com/alecthomas/kong"

// DefaultConfig returns the settings of mud serve with no flags. It reads no
// environment, and so leaves Data empty for the caller to set.
func DefaultConfig() Config {
	var config Config
	parser := kong.Must(&config, kong.Vars{"data": ""})
	for _, flag := range parser.Model.Flags {
		flag.Envs, flag.Tag.Envs = nil, nil
	}
	if _, err := parser.Parse(nil); err != nil {
		panic(err) // only a mistake in Config's tags can cause it
	}
	return config
}
