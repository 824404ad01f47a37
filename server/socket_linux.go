package server

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// A quietConn reads and writes a socket without telling Go's scheduler. These
// calls never block, and telling it wakes a monitor thread that then polls for
// a while, which on a lightly loaded server costs more than the command did.
type quietConn struct {
	*net.TCPConn
	raw           syscall.RawConn
	reads, writes transfer
}

// A transfer is one direction's call in progress. It is kept so that no call allocates.
type transfer struct {
	trap    uintptr
	buffer  []byte
	done    int
	errno   syscall.Errno
	attempt func(fd uintptr) (finished bool)
}

// quietMost is the largest transfer that is made quietly. A larger one is a
// flood or a burst, when the monitor should be awake to share out the processors.
const quietMost = 4 << 10

// quiet returns a connection that only one goroutine at a time may read, and one write.
func quiet(conn net.Conn) net.Conn {
	tcp, isTCP := conn.(*net.TCPConn)
	if !isTCP {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	c := &quietConn{TCPConn: tcp, raw: raw, reads: transfer{trap: syscall.SYS_READ}, writes: transfer{trap: syscall.SYS_WRITE}}
	c.reads.attempt, c.writes.attempt = c.reads.try, c.writes.try
	return c
}

func (t *transfer) try(fd uintptr) bool {
	for {
		n, _, errno := syscall.RawSyscall(t.trap, fd, uintptr(unsafe.Pointer(&t.buffer[0])), uintptr(len(t.buffer)))
		if errno == 0 {
			t.done = int(n)
		}
		t.errno = errno
		if errno != syscall.EINTR {
			return errno != syscall.EAGAIN
		}
	}
}

func (t *transfer) run(wait func(func(uintptr) bool) error, buffer []byte) (int, error) {
	t.buffer = buffer
	t.done = 0
	err := wait(t.attempt)
	t.buffer = nil
	if err == nil && t.errno != 0 {
		err = os.NewSyscallError("socket", t.errno)
	}
	return t.done, err
}

func (c *quietConn) Read(p []byte) (int, error) {
	most := min(len(p), quietMost)
	if most == 0 || c.reads.done == most {
		c.reads.done = 0
		return c.TCPConn.Read(p)
	}
	n, err := c.reads.run(c.raw.Read, p[:most])
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, err
}

func (c *quietConn) Write(p []byte) (n int, err error) {
	if len(p) > 0 && len(p) <= quietMost {
		n, err = c.writes.run(c.raw.Write, p)
	}
	if n == len(p) || err != nil {
		return n, err
	}
	rest, err := c.TCPConn.Write(p[n:])
	return n + rest, err
}
