//go:build unix

package handover

import (
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Duplicate returns a file for a socket. The socket's own File method will not do, because passing its result to another process
// makes the socket block, and then nothing can interrupt an Accept.
func Duplicate(socket syscall.Conn) (*os.File, error) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	var duplicate int
	var dupErr error
	err = raw.Control(func(fd uintptr) { duplicate, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, dupErr); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(duplicate), "socket"), nil
}

func socketPair() (near *net.UnixConn, far *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	far = inheritedFile(fds[1], "socket")
	near, err = unixConn(inheritedFile(fds[0], "socket"))
	return near, far, err
}

// inheritedFile keeps a descriptor from passing on to the next process by accident.
func inheritedFile(fd int, name string) *os.File {
	unix.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), name)
}

func takeStderr() error { return errors.Join(unix.Dup2(stderrFD, unix.Stderr), unix.Close(stderrFD)) }

// orphansGone is nil unless this is a container's first process, which becomes the parent of any server whose own parent has exited.
var orphansGone chan struct{}

// reapOrphans starts to collect those servers as they exit, so that they do not stay as zombies.
func reapOrphans() {
	if os.Getpid() != 1 {
		return
	}
	orphansGone = make(chan struct{})
	go func() {
		defer close(orphansGone)
		for {
			if _, err := unix.Wait4(-1, nil, 0, nil); err != nil && !errors.Is(err, unix.EINTR) {
				return
			}
		}
	}()
}

func awaitOrphans(limit time.Duration) {
	if orphansGone != nil {
		select {
		case <-orphansGone:
		case <-time.After(limit):
		}
	}
}
