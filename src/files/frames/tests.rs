use std::path::Path;
use std::process::Command;

use super::*;
use crate::testing::gif;

fn open(path: &Path) -> Result<Clip, String> {
    ClipFile::read(path).and_then(|file| Clip::decode(&file, &|_, _| Ok(()))).map_err(|error| error.to_string())
}

fn decode(bytes: &[u8]) -> Result<Clip, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    open(file.path())
}

fn apng(shades: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 4);
    if shades.len() > 1 {
        encoder.set_animated(shades.len() as u32, 0).unwrap();
        encoder.set_frame_delay(1, 10).unwrap();
    }
    let mut writer = encoder.write_header().unwrap();
    for &shade in shades.iter() {
        writer.write_image_data(&[shade; 16]).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[test]
fn each_frame_comes_at_its_time() {
    for bytes in [gif(&[0, 90, 200]), apng(&[0, 90, 200])] {
        let clip = decode(&bytes).unwrap();
        let shade = |ms| clip.frames[clip.frame_at(Time::ms(ms))].1.get_pixel(1, 1).0[0];
        let shades = [0, 99, 100, 250, 900].map(shade);
        assert_eq!((clip.length, clip.moves(), shades), (Time::ms(300), true, [0, 0, 90, 200, 200]));
    }
}

#[test]
fn one_frame_or_several_alike_do_not_move() {
    for bytes in [gif(&[7]), gif(&[7, 7, 7]), apng(&[7]), apng(&[7, 7])] {
        assert!(!decode(&bytes).unwrap().moves());
    }
}

#[test]
fn an_enormous_clip_is_refused_before_any_frame_is_decoded() {
    let sized = |side: u16, frames: usize| {
        let mut bytes = gif(&vec![1; frames]);
        bytes[6..10].copy_from_slice(&[side.to_le_bytes(), side.to_le_bytes()].concat());
        ClipFile { format: ClipFormat::Gif, bytes }
    };
    for file in [sized(65_535, 2), sized(16, MOST_FRAMES + 1), sized(4_000, 200)] {
        let error = Clip::decode(&file, &|_, _| panic!("a frame was decoded")).err().unwrap();
        assert!(error.to_string().starts_with("the clip is too large"), "{error:?}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(101 << 20).unwrap();
    assert!(open(file.path()).err().unwrap().contains("at most 100 MiB"));
}

#[test]
fn a_damaged_clip_is_an_error_and_never_a_panic() {
    assert!(decode(b"#EXTM3U\nfile:///etc/passwd").err().unwrap().starts_with("this is not a GIF"));
    for sound in [gif(&[0, 90, 200]), apng(&[0, 90, 200])] {
        assert!(decode(&sound[..sound.len() * 2 / 3]).err().unwrap().starts_with("the picture is damaged"));
        for (index, value) in (0..sound.len()).flat_map(|index| [(index, 0), (index, 255)]) {
            let mut bytes = sound.clone();
            bytes[index] = value;
            assert!(decode(&bytes).map_or(true, |clip| !clip.frames.is_empty()));
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn videos_and_webp_keep_their_frames_and_length() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.mp4", "a.mov", "a.webm", "a.webp", "a.apng"] {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args("-v error -f lavfi -i testsrc=size=640x360:rate=25:duration=1.2".split(' ')).arg(name);
        assert!(ffmpeg.current_dir(&folder).status().unwrap().success());
        let path = folder.path().join(name);
        let clip = open(&path).unwrap();
        assert_eq!((clip.frames.len(), clip.length, clip.moves()), (30, Time::ms(1_200), true), "{name}");
        let bytes = std::fs::read(path).unwrap();
        assert!(decode(&bytes[..bytes.len() / 2]).is_err(), "{name}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_with_sound_and_uneven_frames_plays_and_a_long_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let make = |options: &str| {
        let arguments = format!("-v error -y {options} a.mp4");
        let status = Command::new("ffmpeg").args(arguments.split(' ')).current_dir(&folder).status();
        assert!(status.unwrap().success());
        open(&folder.path().join("a.mp4"))
    };
    let uneven = make("-f lavfi -i sine=duration=2 -f lavfi -i testsrc=size=64x48:rate=10:duration=2 -vf select=not(between(n\\,3\\,12)) -vsync vfr").unwrap();
    assert_eq!((uneven.frames.len(), uneven.frames[3].0, uneven.length), (10, Time::ms(1_300), Time::ms(2_000)));
    assert_eq!(make("-f lavfi -i testsrc=size=32x32:rate=125:duration=1").unwrap().length, Time::ms(1_000));
    assert_eq!(make("-f lavfi -i testsrc=size=32x32:rate=60:duration=31").err(), Some(too_large().to_string()));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_vp9_clip_keeps_its_alpha() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "-v error -f lavfi -i color=red@0.5:size=32x32:rate=10:duration=1,format=rgba -c:v libvpx-vp9 -pix_fmt yuva420p a.webm";
    assert!(Command::new("ffmpeg").args(arguments.split(' ')).current_dir(&folder).status().unwrap().success());
    let alpha = open(&folder.path().join("a.webm")).unwrap().frames[0].1.get_pixel(16, 16)[3];
    assert!((120..136).contains(&alpha), "{alpha}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_videos_sound_is_kept_and_is_played_from_the_playhead() {
    let folder = tempfile::tempdir().unwrap();
    let make = |name: &str, sound: &str| {
        let arguments = format!("-v error {sound}-f lavfi -i testsrc=size=32x32:rate=10:duration=2 {name}");
        assert!(Command::new("ffmpeg").args(arguments.split(' ')).current_dir(&folder).status().unwrap().success());
        open(&folder.path().join(name)).unwrap().sound
    };
    assert!(make("silent.mp4", "").is_none());
    let sound = make("late.mp4", "-f lavfi -i aevalsrc=0.5*sin(2000*t)*gt(t\\,1.5):d=2 ").unwrap();
    assert!(sound.peak(Time::ZERO, Time::ms(1_400)) < 0.01 && sound.peak(Time::ms(1_600), Time::ms(1_900)) > 0.3);

    // SDL can write what it would play to a file.
    let (mut player, heard) = (super::Sound::player(), folder.path().join("heard.raw"));
    player.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", &heard);
    assert!(sound.play(&mut player, Time::ms(1_500)).unwrap().wait().unwrap().success());
    let heard = super::Sound(std::fs::read(heard).unwrap().into());
    assert!(heard.peak(Time::ZERO, Time::ms(1_000)) > 0.3);
}
