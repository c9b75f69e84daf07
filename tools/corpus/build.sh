# In the sandbox: what the packages' own scripts would have made, and the probes. $1 is where they go.
set -eu
probes=$(dirname "$0")/probes
mkdir -p "$1/share/glib-2.0/schemas" "$1/share/mime"
glib-compile-schemas /usr/share/glib-2.0/schemas --targetdir "$1/share/glib-2.0/schemas"
cp -rL /usr/share/mime/packages "$1/share/mime"
PKGSYSTEM_ENABLE_FSYNC=0 update-mime-database "$1/share/mime"
/usr/lib/*/gdk-pixbuf-2.0/gdk-pixbuf-query-loaders > "$1/loaders.cache"

if [ -d /usr/include/FL ]; then
    g++ -shared -fPIC -w -o "$1/fltk.so" "$probes/fltk.cxx" -lfltk
fi
if command -v javac; then
    javac -d /tmp/classes "$probes/Swing.java"
    echo "Premain-Class: Swing" > /tmp/manifest
    jar -cfm "$1/swing.jar" /tmp/manifest -C /tmp/classes .
fi
if command -v x86_64-w64-mingw32-gcc-win32; then
    x86_64-w64-mingw32-gcc-win32 -shared -static -o "$1/wine.dll" "$probes/wine.c"
    if [ ! -d "$1/wine" ]; then
        export WINEPREFIX="$1/wine.part" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= WINESERVER=/usr/lib/wine/wineserver64
        /usr/lib/wine/wine64 wineboot -i
        $WINESERVER -w
        mv "$1/wine.part" "$1/wine"
    fi
fi
