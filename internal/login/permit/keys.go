package permit

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/ssh"
)

// Keys are the SSH keys in an authorized_keys file, whose holders are admins.
type Keys struct {
	path         string
	fingerprints atomic.Pointer[map[string]bool]
}

// restrictingOptions are the options with which OpenSSH limits what a key may do. This server enforces none of them, so
// it refuses a file that uses one.
var restrictingOptions = []string{"from", "command", "expiry-time", "cert-authority", "verify-required"}

// LoadKeys reads a file of keys. If path is empty, there are no keys.
func LoadKeys(path string) (*Keys, error) {
	k := &Keys{path: path}
	return k, k.Reload()
}

// Reload reads the file again, and keeps the old keys if it cannot.
func (k *Keys) Reload() error {
	var file []byte
	if k.path != "" {
		var err error
		file, err = os.ReadFile(k.path)
		if err != nil {
			return fmt.Errorf("cannot read the admin keys: %w; give --admin-keys a file of SSH public keys", err)
		}
	}
	fingerprints := make(map[string]bool)
	for i, line := range bytes.Split(bytes.TrimPrefix(file, []byte("\ufeff")), []byte("\n")) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, options, _, err := ssh.ParseAuthorizedKey(line)
		if err != nil {
			return fmt.Errorf("%s:%d: not an SSH public key; each line should be like the one in ~/.ssh/id_ed25519.pub", k.path, i+1)
		}
		for _, option := range options {
			if name, _, _ := strings.Cut(strings.ToLower(option), "="); slices.Contains(restrictingOptions, name) {
				return fmt.Errorf("%s:%d: the option %s would be ignored, and the key trusted in full; remove the option or the line",
					k.path, i+1, name)
			}
		}
		fingerprints[Fingerprint(key)] = true
	}
	k.fingerprints.Store(&fingerprints)
	return nil
}

// Fingerprint returns the text that identifies a key. A certificate has the fingerprint of the key inside it, so a
// renewed certificate still identifies the same player.
func Fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}

// Has reports whether a fingerprint is that of an admin's key. It returns false if k is nil.
func (k *Keys) Has(fingerprint string) bool { return k != nil && (*k.fingerprints.Load())[fingerprint] }
