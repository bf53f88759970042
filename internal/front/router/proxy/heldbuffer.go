package proxy

import (
	"sync"
	"time"
)

// The buffer of a held body starts at the first size, and doubles up to the second.
const minHeldBodyBytes, maxHeldBodyBytes = 4 << 10, 1 << 20

// heldBuffer holds the start of a held request's body. One goroutine fills it, and another reads it.
// A read from the client cannot be taken back, so the reader may start while the last of those is still blocked.
type heldBuffer struct {
	// stop is closed by stopFilling.
	stop        chan struct{}
	stopFilling func()

	mutex   sync.Mutex
	changed sync.Cond
	// data is all that has come from the client, and offset is how much of it has been read.
	data   []byte
	offset int
	// err is the error that followed data, such as io.EOF. filled is true once fill has returned.
	err    error
	filled bool
}

func newHeldBuffer() *heldBuffer {
	b := &heldBuffer{stop: make(chan struct{})}
	b.changed.L, b.stopFilling = &b.mutex, sync.OnceFunc(func() { close(b.stop) })
	return b
}

// fill waits for the delay, and then reads until the body ends, the buffer may not grow, or it is told to stop.
func (b *heldBuffer) fill(delay time.Duration, read func([]byte) (int, error), mayGrowBy func(int64) bool) {
	var data []byte
	var err error
	defer func() { b.publish(data, err, true) }()
	select {
	case <-time.After(delay):
	case <-b.stop:
	}
	for err == nil && !b.isStopped() {
		if len(data) == cap(data) {
			more := max(len(data), minHeldBodyBytes)
			if len(data) >= maxHeldBodyBytes || !mayGrowBy(int64(more)) {
				return
			}
			data = append(make([]byte, 0, len(data)+more), data...)
			b.publish(data, nil, false) // This frees the smaller array, however long the next read blocks.
		}
		var n int
		n, err = read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		b.publish(data, err, false)
	}
}

func (b *heldBuffer) isStopped() bool {
	select {
	case <-b.stop:
		return true
	default:
		return false
	}
}

func (b *heldBuffer) publish(data []byte, err error, filled bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.data, b.err, b.filled = data, err, filled
	b.changed.Broadcast()
}

func (b *heldBuffer) awaitFilled() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for !b.filled {
		b.changed.Wait()
	}
}

// read stops the filling, and returns the next buffered bytes. The last of them come together with the body's error,
// if it had one. read returns 0 and nil once the rest of the body must be read from the client.
func (b *heldBuffer) read(p []byte) (int, error) {
	b.stopFilling()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for b.offset == len(b.data) && !b.filled {
		b.changed.Wait()
	}
	n := copy(p, b.data[b.offset:])
	if b.offset += n; b.offset < len(b.data) {
		return n, nil
	}
	return n, b.err
}
