//! The envelope of a checkpoint's files: a signature, a version, a language, a payload and a checksum.
//!
//! `docs/checkpoint-parts.md` describes the bytes.

const SIGNATURE: &[u8] = b"RDDP";
pub const VERSION: u8 = 1;

pub fn seal(language: &str, payload: &[u8]) -> Vec<u8> {
    let mut bytes = [SIGNATURE, &[VERSION, language.len() as u8], language.as_bytes(), payload].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The payload, or what is wrong with the file, as the end of a sentence about it.
pub fn open<'a>(language: &str, bytes: &'a [u8]) -> Result<&'a [u8], String> {
    let cut_short = || "is damaged: it is cut short".to_owned();
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(cut_short)?;
    let rest = body.strip_prefix(SIGNATURE).ok_or("is damaged, or was not written by rddscope")?;
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err("is damaged: its checksum does not match its contents".to_owned());
    }
    let ([version, name_length], rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if *version != VERSION {
        return Err(format!("has format {version}, and this version of rddscope reads format {VERSION}"));
    }
    let (name, payload) = rest.split_at_checked(usize::from(*name_length)).ok_or_else(cut_short)?;
    if name != language.as_bytes() {
        return Err(format!("was written by a {} program", String::from_utf8_lossy(name)));
    }
    Ok(payload)
}
