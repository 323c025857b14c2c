"""Stand-ins for the speech libraries of macOS and Windows, which behave as their documentation and pyttsx3 assume."""

import collections
import sys
from pathlib import Path
from types import SimpleNamespace


def install_cocoa(monkeypatch, voices):
    """Under pyttsx3's real driver for macOS. Speech takes a few turns of the run loop, and can be stopped meanwhile.

    `voices` maps identifiers to locales. A rendered file holds the voice's identifier and the text.
    """
    timers, stoppers = collections.deque(), []

    class NSObject:
        @classmethod
        def alloc(cls):
            return cls()

        def init(self):
            return self

    class Stopper(NSObject):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _loop: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _loop: stoppers.pop())

        def shouldRun(self):
            return not self.shouldStop

    class Synthesizer(NSObject):
        availableVoices = staticmethod(lambda: list(voices))
        attributesForVoice_ = staticmethod(lambda id: {"VoiceIdentifier": id, "VoiceLocaleIdentifier": voices[id]})
        setRate_ = setVolume_ = rate = volume = staticmethod(lambda *_: None)

        def initWithVoice_(self, voice):
            self.setVoice_(voice)
            return self

        def setVoice_(self, voice):
            self._voice = voice

        def setDelegate_(self, delegate):
            self._delegate = delegate

        def startSpeakingString_toURL_(self, text, path):
            def finish():
                if self._speaking:
                    Path(path).write_text(f"{self._voice}: {text}", "utf-8")
                self._delegate.speechSynthesizer_didFinishSpeaking_(self, self._speaking)

            self._speaking = True
            timers.append(lambda: timers.append(finish))

        def stopSpeaking(self):
            self._speaking = False

    def turn(_mode, _date):
        timers.popleft()()
        return True

    def schedule(_seconds, target, _selector, _info, _repeats):
        timers.append(lambda: target.onPumpFirst_(None))

    loop = SimpleNamespace(limitDateForMode_=lambda _mode: None, runMode_beforeDate_=turn)
    helper = SimpleNamespace(
        PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers and stoppers[-1].stop()
    )
    modules = {
        "objc": SimpleNamespace(python_method=lambda method: method, super=super),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": SimpleNamespace(
            NSURL=SimpleNamespace(fileURLWithPath_=str),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode=None,
            NSObject=NSObject,
            NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
            NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
        ),
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.delitem(sys.modules, "pyttsx3.drivers.nsss", raising=False)


def install_sapi(monkeypatch, registry):
    """`registry` maps a key's last two parts to its voices' names and languages. Files are as with `install_cocoa`."""

    class COMError(Exception):
        pass

    class Category:
        def SetId(self, key, _create):
            if (name := key.split("\\Microsoft\\")[1]) not in registry:
                raise COMError
            self._voices = registry[name]

        def EnumerateTokens(self):
            return [SimpleNamespace(name=name, GetAttribute={"Language": id}.get) for name, id in self._voices.items()]

    class FileStream:
        def Open(self, path, _mode):
            self.path = Path(path)

        def Close(self):
            self.path.write_text(self.text, "utf-8")

    class Voice:
        def Speak(self, text, _flags):
            self.AudioOutputStream.text = f"{self.Voice.name}: {text}"

    classes = {"SAPI.SpObjectTokenCategory": Category, "SAPI.SpFileStream": FileStream, "SAPI.SpVoice": Voice}
    monkeypatch.setitem(sys.modules, "comtypes", SimpleNamespace(COMError=COMError))
    monkeypatch.setitem(sys.modules, "comtypes.client", SimpleNamespace(CreateObject=lambda name: classes[name]()))
