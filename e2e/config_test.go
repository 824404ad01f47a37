//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func writeConfig(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mud.toml")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

const noListeners = "ssh = 'off'\ntelnet = 'off'\nhttp = 'off'\n"

func TestAFlagOutranksTheEnvironmentWhichOutranksTheFile(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ env, flags, want string }{
		{"", "", "size 5, seed 1"},
		{"MUD_SIZE=6 MUD_SEED=", "", "size 6, seed 1"},
		{"MUD_SIZE=6 MUD_SEED=2", "--size 8", "size 8, seed 2"},
		{"MUD_SIZE=big MUD_LOG_FORMAT=xml", "--size 8 --log-format json", "size 8, seed 1"},
	} {
		config := writeConfig(t, fmt.Sprintf(noListeners+"data = %q\nsize = 5\nseed = 1\nmax_per_ip = 9\n", t.TempDir()))
		serve := mud(t, strings.Fields(c.flags)...)
		serve.Env = append(append(serve.Env, "MUD_CONFIG="+config, "MUD_TRUSTED_PROXIES=192.0.2.1, 192.0.2.2"), strings.Fields(c.env)...)
		pipe(t, serve).expect("Data: ")
		contains(t, run(t, mud(t, "admin", "--config", config, "status"), "").ok(), c.want)
	}
}

func TestAMistakeInTheConfigurationNamesItsLine(t *testing.T) {
	t.Parallel()
	for mistake, want := range map[string]string{
		`sise = 7`:                            `unknown key "sise"`,
		`[limits]`:                            `unknown key "limits"`,
		`size = `:                             "toml",
		`size = 99`:                           "5 to 10",
		`size = "big"`:                        `"big"`,
		`pace = 700`:                          "duration",
		`max_logins = -1`:                     "negative",
		`log-format = "xml"`:                  `"json"`,
		`metrics = 9280`:                      "HOST:PORT",
		`admin-keys = "missing"`:              "admin keys",
		`proxy-protocol = ["192.0.2.1", "x"]`: `"x" is not an address`,
	} {
		config := writeConfig(t, noListeners+"# size = 7\n"+mistake+"\n")
		run(t, mud(t, "--data", t.TempDir(), "--config", config), "").fails(config+":5: ", want)
	}
}

func TestEveryKeyInThePackagedConfigurationIsReal(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../packaging/catacomb.toml")
	check(t, err)
	uncommented := regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(string(text), "$1")
	// A server has either a domain or a certificate of its own.
	for _, leftOut := range []string{`(?m)^domain.*`, `(?m)^tls-.*`} {
		config := writeConfig(t, regexp.MustCompile(leftOut).ReplaceAllString(uncommented, ""))
		// The invalid --capacity stops the server, but only after it has accepted the file.
		run(t, mud(t, "--config", config, "--data", t.TempDir(), "--capacity", "0"), "").fails("--capacity must be at least 1")
	}
}

func TestAHangUpStopsTheServerCleanly(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp().login("Ann")
	if status := s.signal(syscall.SIGHUP); status != 0 {
		t.Errorf("the server exited with status %d", status)
	}
	contains(t, ann.expectClosed(), "shutting down")
}

func TestEachShellCompletesCommandsAndFlags(t *testing.T) {
	t.Parallel()
	for shell, setUp := range map[string]string{
		"bash": "source <(mud completion bash)",
		"zsh":  "autoload compinit; compinit -D -u; source <(mud completion zsh)",
		"fish": "mud completion fish | source",
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			check(t, dependOnSources())
			cmd := externalCommand(t, shell, map[string]string{"bash": "--norc", "zsh": "--no-rcs", "fish": "--no-config"}[shell])
			cmd.Env, cmd.Dir = append(cmd.Env, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH")), t.TempDir()
			term := onTerminal(t, cmd, 200, 24)
			term.write(setUp + "; echo rea''dy\r")
			term.shows("ready")
			for typed, want := range map[string]string{"mud adm\tunba": "mud admin unban", "mud --pub": "mud --public"} {
				term.write("\x15" + typed + "\t")
				term.shows(want)
			}
		})
	}
}
