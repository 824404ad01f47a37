package datadir

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
)

const hostKeyFile = "ssh_host_ed25519_key"

// WarnIfHostKeyMissing logs that the host key has been lost. Call it only for a directory that has a database, because
// such a directory must once have had a key.
func WarnIfHostKeyMissing(dir string, log *slog.Logger) {
	if hasFile(dir, hostKeyFile) {
		return
	}
	log.Warn("the host key is missing, so a new one is made, and SSH clients that knew the old one will refuse to connect; "+
		"restore it and start again", "file", filepath.Join(dir, hostKeyFile))
}

// HostKey returns the directory's SSH host key in PEM. It makes a key if there is none.
func HostKey(dir string) ([]byte, error) {
	path := filepath.Join(dir, hostKeyFile)
	key, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		key, err = makeHostKey(path)
	}
	if err == nil {
		_, err = gossh.ParsePrivateKey(key)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s (%w); restore it, or delete it to have a new one made", path, err)
	}
	return key, nil
}

// makeHostKey writes a new key under a temporary name and then renames the file, so that a crash cannot leave half a
// key.
func makeHostKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return nil, err
	}
	key := pem.EncodeToMemory(block)
	f, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = f.Write(key)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return nil, err
	}
	return key, os.Rename(f.Name(), path)
}
