package disk

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// TransferAll repeats unix.Pread or unix.Pwrite until all of the data is done.
func TransferAll(transfer func(int, []byte, int64) (int, error), file int, data []byte, offset int64) error {
	for len(data) > 0 {
		length, err := transfer(file, data, offset)
		if err != nil {
			return err
		} else if length == 0 {
			return io.ErrUnexpectedEOF
		}
		data, offset = data[length:], offset+int64(length)
	}
	return nil
}

// IsFull reports whether an error says that a volume has no room.
func IsFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// UnlessUnsupported drops the error of a file system that has no such call, as some have none to sync a folder.
func UnlessUnsupported(err error) error {
	if errors.Is(err, unix.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}
