package commands

import (
	"strings"
	"testing"
)

func TestAPasswordAfterItsCommandIsMasked(t *testing.T) {
	v := NewVocabulary(true)
	for _, line := range []string{
		"look;password hunter2", "password;hunter2", "who; login;Ann;hunter2", "pasword;hunter2", "password hun;hunter2",
		"pass hunter2", "pw hunter2", "PW hunter2", "pw;hunter2", "pw=hunter2", "look;pw hunter2",
	} {
		if masked := v.mask(line); strings.Contains(masked, "hun") {
			t.Errorf("%q is echoed as %q", line, masked)
		}
	}
}
