package fill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// Do does the tasks in order, and stops at the first that fails.
func Do(tasks []Task) (outcome Outcome) {
	for _, t := range tasks {
		shortfall, err := run(t)
		if err != nil {
			return Outcome{Failure: fmt.Sprintf("%.500s", err), Volume: t.Volume, IsFull: disk.IsFull(err)}
		}
		outcome.Shortfall = cmp.Or(outcome.Shortfall, shortfall)
	}
	return outcome
}

// work is one task on a volume that is locked.
type work struct {
	Task
	*volume
	user   disk.User
	action action
	layer  int
	// state is the task's place as it will be recorded.
	state place

	// leftOut lists the paths in the source that are not copied, and count how many others there have been.
	leftOut  []string
	count    int
	stageTop disk.Folder
	// linked holds the first path of each staged file that has several.
	linked map[inode]string
	// taken holds the paths at which a workload's file was in the way.
	taken map[string]bool
}

func run(t Task) (shortfall string, err error) {
	v, err := lockVolume(t.Top, t.IsLasting)
	if err != nil {
		return "", err
	}
	defer v.unlock()
	me := disk.CurrentUser()
	if t.IsOwn {
		t.UID, t.GID = me.UID, me.GID
	}
	v.history.adopt(t.App)
	w := &work{Task: t, volume: v, user: me, action: v.history.decide(t), layer: v.history.layerOf(t), linked: map[inode]string{}, taken: map[string]bool{}}
	if known := v.history.Places[t.Target()]; known != nil {
		w.state = *known
	}
	top, err := v.top.Find(".")
	if err != nil {
		return "", err
	}
	// A missing folder is made as the kubelet would make it.
	in, err := v.top.Below(t.Place, new(top.Access()))
	switch isClosed := errors.Is(err, fs.ErrPermission); {
	case disk.IsInTheWay(err), isClosed && (w.action == skip || t.Kind == Fill):
		return "", nil // A workload has put that there, or has taken the folder for its data.
	case isClosed:
		return fmt.Sprintf("update %.200q", t.Target()), nil
	case err != nil:
		return "", err
	}
	defer in.Close()
	if w.action != skip {
		if err := w.update(in); err != nil {
			return "", err
		}
	}
	w.makePoints(in)
	// A workload that has used up its volume can still start, as long as its files need no change.
	if v.history.noteStart(t, w.action) {
		if err := w.saveState(); w.action != skip && err != nil {
			return "", err
		}
	}
	return w.state.Shortfall, nil
}

func (w *work) saveState() error {
	w.history.Places[w.Target()] = &w.state
	return w.saveHistory()
}

func (w *work) fallShort(what string) { w.state.Shortfall = cmp.Or(w.state.Shortfall, what) }

// update brings the source's files into the place.
func (w *work) update(in disk.Folder) error {
	if err := w.readFiles(); err != nil {
		return err
	}
	// The folder's own access is set only while it holds nothing of a workload's.
	isUnwritten := w.File == "" && (w.Kind == Fill || w.state.Top == nil) && !w.isWritten(in)
	if w.Kind == Fill && !isUnwritten && !w.state.Unfinished {
		w.action = skip
		return nil
	}
	source, err := w.findSource()
	defer source.In.Close() //nolint:staticcheck // It may be open even after an error.
	if err != nil {
		return err
	}
	stage := filepath.Join(w.records, fmt.Sprint(stagePrefix, w.user.UID))
	removeStages(w.records)
	// The stage must not inherit the setgid bit of the volume, which would give each new file another group.
	if err := errors.Join(os.Mkdir(stage, 0o700), os.Chmod(stage, 0o700)); err != nil { //nolint:gosec // It is a folder.
		return err
	}
	if w.stageTop, err = disk.OpenFolder(stage); err == nil {
		defer w.stageTop.Close()
		err = w.updateThroughStage(source, in, isUnwritten)
	}
	removeStages(w.records)
	return err
}

// removeStages also frees the room that a killed helper had taken, unless that ran as another user.
func removeStages(records string) {
	stages, _ := filepath.Glob(filepath.Join(records, stagePrefix+"*"))
	for _, stage := range stages {
		_ = os.RemoveAll(stage)
	}
}

func (w *work) updateThroughStage(source disk.Node, in disk.Folder, isUnwritten bool) error {
	w.state.Shortfall = ""
	from, err := w.stageSource(source)
	defer from.Close() //nolint:staticcheck // It may be open even after an error.
	if err != nil {
		return err
	}
	dropped := w.markDropped()
	// After a crash, a file that had been moved into place without its content would pass for a workload's.
	if err := w.syncChanges(); err != nil {
		return err
	}
	// Whoever comes after a helper that is killed from here on finishes its work, before any workload starts.
	w.state.Unfinished = true
	if err := w.saveState(); err != nil {
		return err
	}
	if err := w.saveFiles(); err != nil {
		return err
	}
	for _, name := range dropped {
		if err := w.remove(name); errors.Is(err, fs.ErrPermission) {
			w.fallShort(fmt.Sprintf("remove %.200q", w.sourceName(name)))
		} else if err != nil {
			return fmt.Errorf("removing %.200q: %w", w.sourceName(name), err)
		}
	}
	if err := w.merge(w.stageTop, in, w.Place); err != nil {
		return err
	}
	if err := w.syncChanges(); err != nil {
		return err
	}
	w.recordMerge()
	if isUnwritten {
		err = w.shapeTop(source, from, in)
	}
	if w.state.Unfinished = false; w.action == replace {
		w.state.Workload, w.state.Generation, w.state.Digest, w.state.HasFiles = w.Workload, w.Generation, w.Digest, w.count > 0
	}
	return errors.Join(err, w.saveFiles())
}

// stageSource returns the source's folder, still open, if it has one.
func (w *work) stageSource(source disk.Node) (disk.Folder, error) {
	top := &staging{made: w.stageTop}
	switch source.Kind() {
	case disk.Absent:
		return -1, nil
	case disk.KindFile:
		return -1, w.stage(source, top, w.Target())
	}
	from, err := source.In.Open(source.Name)
	if errors.Is(err, unix.EACCES) {
		w.fallShort(fmt.Sprintf("read %.200q", w.From))
		return -1, nil
	} else if err != nil {
		return -1, err
	}
	return from, w.stageChildren(from, top, w.Place)
}

// shapeTop gives the place the access of the source's folder. Of several empty folders, the first that is not root's decides.
func (w *work) shapeTop(source disk.Node, from, in disk.Folder) error {
	wanted, had := w.accessWithoutSource(), w.state.Top
	if from >= 0 {
		wanted = w.accessFor(source)
	}
	if had != nil && (from < 0 || wanted == *had || w.count == 0 && had.UID != 0) {
		return nil
	}
	w.state.Top = &wanted
	if from < 0 {
		return w.give(int(in), wanted, disk.KindFolder, w.Place)
	}
	return errors.Join(w.finish(source, int(from), int(in), w.Place), w.keepTimes(source, in, "."))
}

// makePoints makes the missing mount points in the place. Where it cannot, the runtime tries, and says why not.
func (w *work) makePoints(in disk.Folder) {
	top, err := in.Find(".")
	for _, point := range w.Points {
		if err != nil || !point.Make || point.Path == w.Place || !Within(point.Path, w.Place) {
			continue
		}
		name := w.inPlace(point.Path)
		if point.IsFile {
			name = path.Dir(name)
		}
		parent, err := in.Below(name, new(top.Access()))
		if err != nil {
			continue
		}
		if point.IsFile {
			_ = unix.Mknodat(int(parent), path.Base(point.Path), disk.KindFile|0o644, 0)
		}
		parent.Close()
	}
}
