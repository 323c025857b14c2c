"""The same as `kakerlak`, with the same arguments, but it first installs PortAudio where Linux lacks it."""

from kakerlak.cli import main
from system_packages import install_portaudio

if __name__ == "__main__":
    install_portaudio()
    main()
